#!lua flags=no-writes
-- KEYS: counts. ARGV: the longest that a count may live. Returns "count,version" for each, with version 0 for a miss.
local counts, life = redis.call('MGET', unpack(KEYS)), tonumber(ARGV[1])
for i = 1, #KEYS do
  -- A count that was stored while this clock was ahead would outstay its life by as much.
  if not counts[i] or redis.call('PTTL', KEYS[i]) > life then counts[i] = '0,0' end
end
return { table.concat(counts, ',') }
