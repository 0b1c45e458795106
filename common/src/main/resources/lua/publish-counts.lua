#!lua flags=allow-oom
-- KEYS: counts. ARGV: "count,version" for each, then their life in seconds. Only newer versions are stored.
local function version(count)
  return tonumber(string.match(count, ',(%d+)$')) or 0
end

local life, cached = ARGV[#ARGV], redis.call('MGET', unpack(KEYS))
for i = 1, #KEYS do
  if not cached[i] or version(ARGV[i]) > version(cached[i]) then
    redis.call('SET', KEYS[i], ARGV[i], 'EX', life)
  end
end
return {}
