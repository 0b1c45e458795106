#!lua flags=allow-oom
-- Forgets the history that MySQL lost, which lets the sync go on, and notes in the same step that a recovery is due.
-- KEYS: partitions' metas. ARGV: the rewind's id.
for _, meta in ipairs(KEYS) do
  redis.call('HSET', meta, 'rewound', ARGV[1])
  redis.call('HDEL', meta, 'chunks', 'pulse')
end
return {}
