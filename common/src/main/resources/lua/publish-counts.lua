#!lua flags=allow-oom
-- Stores counts, unless a newer version is cached.
-- KEYS: counts. ARGV: when they expire, the longest that a count may live, then "count,version" for each.
--include clock
local function version(count)
  return tonumber(string.match(count, ',(%d+)$')) or 0
end
local life = tonumber(ARGV[2])
local expiry = string.format('%d', math.max(1, math.min(tonumber(ARGV[1]), millis + life)))
local cached = redis.call('MGET', unpack(KEYS))
for i = 1, #KEYS do
  local newer = cached[i] and version(ARGV[i + 2]) - version(cached[i]) or 1
  if newer > 0 or (newer == 0 and redis.call('PTTL', KEYS[i]) > life) then
    redis.call('SET', KEYS[i], ARGV[i + 2], 'PXAT', expiry)
  end
end
return {}
