#!lua flags=allow-oom
-- Seals the open bucket if no sealed one exists, and reads the sealed one's oldest entries.
-- KEYS: one partition's open bucket, sealed bucket and meta, and each bucket's renewed pairs.
-- ARGV: a fresh random id, the most entries to read, how many chunks MySQL has applied.
-- Returns: nothing if nothing waits; else the bucket's id, its size, its members and scores, alternating, and which of
--          those members are renewed.
--include clock
local open, sealed, meta, openRenewed, sealedRenewed = unpack(KEYS)
local id, settled = unpack(redis.call('HMGET', meta, 'id', 'chunks'))
-- MySQL has applied fewer chunks than were settled: the fence is stale, or MySQL went back. The partition waits until
-- RewindWatch has noticed, so the count can't catch up unseen.
if tonumber(ARGV[3]) < tonumber(settled or 0) then return {} end
if redis.call('EXISTS', sealed) == 0 then
  if redis.call('EXISTS', open) == 0 then return {} end
  redis.call('RENAME', open, sealed)
  redis.call('UNLINK', sealedRenewed)
  if redis.call('EXISTS', openRenewed) == 1 then redis.call('RENAME', openRenewed, sealedRenewed) end
  redis.call('HSET', meta, 'sealedSince', redis.call('HGET', meta, 'openSince') or millis)
  redis.call('HINCRBY', meta, 'seals', 1)
  id = nil
end
-- This always writes. The caller's WAIT then proves that the replicas have every entry, and that this is the master.
id = id or ARGV[1]
redis.call('HSET', meta, 'id', id, 'takenAt', millis)
local head, renewed = redis.call('ZRANGE', sealed, 0, ARGV[2] - 1, 'WITHSCORES'), {}
if redis.call('EXISTS', sealedRenewed) == 1 then
  local members = {}
  for i = 1, #head / 2 do members[i] = head[2 * i - 1] end
  for i, found in ipairs(redis.call('SMISMEMBER', sealedRenewed, unpack(members))) do
    if found == 1 then renewed[#renewed + 1] = members[i] end
  end
end
return { id, redis.call('ZCARD', sealed), head, renewed }
