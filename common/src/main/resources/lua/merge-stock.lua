#!lua flags=allow-oom
-- Adds what MySQL knows to a stock, if there is one.
-- KEYS: the stock. ARGV: returned, the load's mark and its next (or '' twice), then user ids and times, alternating.
-- Returns: the milliseconds until units that came back are on offer.
--include clock
local returned, quiet, load = unpack(redis.call('HMGET', KEYS[1], 'returned', 'quiet', 'load'))
if not load then return { 0 } end
if #ARGV > 3 then redis.call('HSET', KEYS[1], unpack(ARGV, 4)) end
if tonumber(ARGV[1]) > tonumber(returned) then redis.call('HSET', KEYS[1], 'returned', ARGV[1]) end
if load == ARGV[2] then redis.call('HSET', KEYS[1], 'load', ARGV[3]) end
return { math.max(0, quiet - millis) }
