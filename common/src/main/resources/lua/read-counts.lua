#!lua flags=no-writes
-- KEYS: counts. Returns "count,version" for each, with version 0 for a miss.
local counts = redis.call('MGET', unpack(KEYS))
for i = 1, #KEYS do
  counts[i] = counts[i] or '0,0'
end
return { table.concat(counts, ',') }
