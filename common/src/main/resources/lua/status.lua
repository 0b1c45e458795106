#!lua flags=no-writes
-- KEYS: for each partition, its open bucket, sealed bucket, meta and set-aside entries.
-- Returns: now, then for each partition: pending, set aside, since.
--include clock
local reply = { millis }
for k = 1, #KEYS, 4 do
  local open, sealed = redis.call('ZCARD', KEYS[k]), redis.call('ZCARD', KEYS[k + 1])
  local since = millis
  if open + sealed > 0 then
    -- A bucket that no script of ours began has no time, and counts as overdue.
    since = redis.call('HGET', KEYS[k + 2], sealed > 0 and 'sealedSince' or 'openSince') or '0'
  end
  reply[#reply + 1] = (open + sealed) .. ',' .. redis.call('HLEN', KEYS[k + 3]) .. ',' .. since
end
return { table.concat(reply, ',') }
