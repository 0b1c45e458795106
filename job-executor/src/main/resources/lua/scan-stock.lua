#!lua flags=no-writes
-- KEYS: a stock. ARGV: a scan's cursor. Returns: the next cursor, then some of the hash's fields.
local scan = redis.call('HSCAN', KEYS[1], ARGV[1], 'COUNT', 1000)
local reply = { scan[1] }
for i = 1, #scan[2], 2 do reply[#reply + 1] = scan[2][i] end
return reply
