#!lua flags=allow-oom
-- Notes that a recovery is done, unless MySQL went back again meanwhile. KEYS: a partition's meta. ARGV: the rewind's id.
if redis.call('HGET', KEYS[1], 'rewound') == ARGV[1] then redis.call('HDEL', KEYS[1], 'rewound') end
return {}
