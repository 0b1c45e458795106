#!lua flags=no-writes
-- KEYS: a partition's purges. Returns: user ids and their marks, alternating.
return redis.call('HGETALL', KEYS[1])
