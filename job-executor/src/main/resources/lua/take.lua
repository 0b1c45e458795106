#!lua flags=allow-oom
-- Seals the open bucket if no sealed one exists, and reads the sealed one's oldest entries.
-- KEYS: one partition's open bucket, sealed bucket and meta. ARGV: a fresh random id, the most entries to read.
-- Returns: nothing if nothing waits; else the bucket's id, its size, and its members and scores, alternating.
--include clock
local open, sealed, meta = KEYS[1], KEYS[2], KEYS[3]
local id = redis.call('HGET', meta, 'id')
if redis.call('EXISTS', sealed) == 0 then
  if redis.call('EXISTS', open) == 0 then return {} end
  redis.call('RENAME', open, sealed)
  redis.call('HSET', meta, 'sealedSince', redis.call('HGET', meta, 'openSince') or millis)
  id = nil
end
-- This always writes. The caller's WAIT then proves that the replicas have every entry, and that this is the master.
id = id or ARGV[1]
redis.call('HSET', meta, 'id', id, 'takenAt', millis)
return { id, redis.call('ZCARD', sealed), redis.call('ZRANGE', sealed, 0, ARGV[2] - 1, 'WITHSCORES') }
