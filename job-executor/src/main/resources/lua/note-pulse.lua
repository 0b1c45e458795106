#!lua flags=allow-oom
-- Keeps the highest pulse that an executor has seen. KEYS: a partition's meta. ARGV: the pulse.
if tonumber(ARGV[1]) > tonumber(redis.call('HGET', KEYS[1], 'pulse') or '0') then
  redis.call('HSET', KEYS[1], 'pulse', ARGV[1])
end
return {}
