#!lua flags=allow-oom
-- KEYS: counts. ARGV: when they expire, then "count,version" for each. Only newer versions are stored.
local function version(count)
  return tonumber(string.match(count, ',(%d+)$')) or 0
end

local cached = redis.call('MGET', unpack(KEYS))
for i = 1, #KEYS do
  if not cached[i] or version(ARGV[i + 1]) > version(cached[i]) then
    redis.call('SET', KEYS[i], ARGV[i + 1], 'PXAT', ARGV[1])
  end
end
return {}
