-- Whether a partition's backlog is under the limit, whether its open bucket is yet to begin, and whether one is sealed.
local function hasRoom(open, sealed, limit)
  local openSize, sealedSize = redis.call('ZCARD', open), redis.call('ZCARD', sealed)
  return openSize + sealedSize < limit, openSize == 0, sealedSize > 0
end

-- Adds scores and members, alternating, to the open bucket. A later state of a pair replaces an earlier one.
local function append(open, meta, begins, entries)
  if #entries == 0 then return end
  redis.call('ZADD', open, unpack(entries))
  if begins then redis.call('HSET', meta, 'openSince', millis) end
end
