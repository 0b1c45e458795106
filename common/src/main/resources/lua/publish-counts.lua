#!lua flags=allow-oom
-- KEYS: counts. ARGV: "count,version" for each. Only newer versions are stored.
local LIFE_SECONDS = '30'

local function version(count)
  return tonumber(string.match(count, ',(%d+)$')) or 0
end

local cached = redis.call('MGET', unpack(KEYS))
for i = 1, #KEYS do
  if not cached[i] or version(ARGV[i]) > version(cached[i]) then
    redis.call('SET', KEYS[i], ARGV[i], 'EX', LIFE_SECONDS)
  end
end
return {}
