#!lua
-- Makes an empty stock unless there is one.
-- KEYS: the stock. ARGV: the drop's stock, opens, closes, and when the key expires. Returns: its load mark.
--include clock
if redis.call('HEXISTS', KEYS[1], 'load') == 0 then
  redis.call('HSET', KEYS[1], 'stock', ARGV[1], 'opens', ARGV[2], 'closes', ARGV[3], 'returned', '0', 'quiet', '0',
    'load', string.format('%d:0', micros))
  redis.call('PEXPIREAT', KEYS[1], ARGV[4])
end
return { redis.call('HGET', KEYS[1], 'load') }
