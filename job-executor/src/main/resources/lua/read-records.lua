#!lua flags=no-writes
-- KEYS: user records. Returns each one's fields and values.
local records = {}
for i = 1, #KEYS do records[i] = redis.call('HGETALL', KEYS[i]) end
return records
