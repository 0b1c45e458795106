-- Whether a partition's backlog is under the limit, and whether its open bucket is yet to begin.
local function hasRoom(open, sealed, limit)
  local size = redis.call('ZCARD', open)
  return size + redis.call('ZCARD', sealed) < limit, size == 0
end

-- Adds scores and members, alternating, to the open bucket. A later state of a pair replaces an earlier one.
local function append(open, meta, begins, entries)
  if #entries == 0 then return end
  redis.call('ZADD', open, unpack(entries))
  if begins then redis.call('HSET', meta, 'openSince', millis) end
end
