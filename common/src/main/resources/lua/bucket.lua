-- The bucket format: member "userId:blogId", score tick * 4 + quiet * 2 + thumbed. A tick is 2 microseconds.
local function score(micros, quiet, thumbed)
  return math.floor(micros / 2) * 4 + quiet * 2 + thumbed
end

-- The unsynced state of each member: 1, 0, or nil if it is in neither bucket. The open bucket is the newer one.
local function unsynced(open, sealed, members)
  local states = {}
  for _, bucket in ipairs({ sealed, open }) do
    if redis.call('EXISTS', bucket) == 1 then
      local scores = redis.call('ZMSCORE', bucket, unpack(members))
      for i = 1, #members do
        if scores[i] then states[i] = scores[i] % 2 end
      end
    end
  end
  return states
end
