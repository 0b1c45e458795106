#!lua flags=no-writes
-- KEYS: for each partition, its open bucket, sealed bucket, meta and set-aside entries.
-- Returns: now, then for each partition: pending, set aside, since, and the numbers of the last bucket that was synced
--          and of the last that was begun.
--include clock
local reply = { millis }
for k = 1, #KEYS, 4 do
  local open, sealed = redis.call('ZCARD', KEYS[k]), redis.call('ZCARD', KEYS[k + 1])
  local seals, since = unpack(redis.call('HMGET', KEYS[k + 2], 'seals', sealed > 0 and 'sealedSince' or 'openSince'))
  seals = tonumber(seals or 0)
  -- A bucket that no script of ours began has no time, and counts as overdue.
  reply[#reply + 1] = string.format('%d,%d,%s,%d,%d', open + sealed, redis.call('HLEN', KEYS[k + 3]),
    open + sealed == 0 and millis or since or '0', sealed > 0 and seals - 1 or seals, open > 0 and seals + 1 or seals)
end
return { table.concat(reply, ',') }
