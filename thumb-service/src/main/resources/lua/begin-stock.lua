#!lua
-- Makes a stock with nothing on offer, unless there is one. A hash without a revision is loaded again.
-- KEYS: the stock. ARGV: its life in ms, the place where a load starts. Returns: its load mark.
--include clock
if redis.call('HEXISTS', KEYS[1], 'revision') == 0 then
  redis.call('HSET', KEYS[1], 'stock', '0', 'opens', '0', 'closes', '0', 'revision', '0', 'returned', '0', 'quiet', '0',
    'load', string.format('%d:%s', micros, ARGV[2]))
  redis.call('PEXPIRE', KEYS[1], ARGV[1])
end
return { redis.call('HGET', KEYS[1], 'load') }
