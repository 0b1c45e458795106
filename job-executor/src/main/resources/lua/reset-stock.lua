#!lua flags=allow-oom
-- Overwrites a stock's terms and its returned units. Too few returned is safe, and lasts until the next merge.
-- KEYS: the stock. ARGV: stock, opens, closes, returned.
if redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('HSET', KEYS[1], 'stock', ARGV[1], 'opens', ARGV[2], 'closes', ARGV[3], 'returned', ARGV[4])
end
return {}
