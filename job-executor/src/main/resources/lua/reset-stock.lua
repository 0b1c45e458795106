#!lua flags=allow-oom
-- Overwrites a stock's terms and its returned units, unless newer terms came since it was read.
-- Too few returned is safe, and lasts until the next merge.
-- KEYS: the stock. ARGV: the revision that was read; then revision, stock, opens, closes, returned.
local read, revision, stock, opens, closes, returned = unpack(ARGV)
if redis.call('HGET', KEYS[1], 'revision') == read then
  redis.call('HSET', KEYS[1], 'revision', revision, 'stock', stock, 'opens', opens, 'closes', closes, 'returned', returned)
end
return {}
