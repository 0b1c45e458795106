#!lua
-- Unthumbs one user's blogs, except those thumbed after the purge's mark. No click can come between check and write.
-- KEYS: the partition's open bucket, meta, purges and spared thumbs.
-- ARGV: the caller's time and its tolerance, userId, the mark ('0' spares nothing), then blog ids.
-- Returns: nothing if the mark is gone; else how many were unthumbed.
--include clock
--include bucket
--include append
--include marks
local open, meta, purges, spared = unpack(KEYS)
local now, user, mark = timeOfChange(ARGV[1], ARGV[2]), ARGV[3], ARGV[4]
if mark ~= '0' and not select(2, findMark(purges, user, mark)) then return {} end
local entries, anySpared = {}, redis.call('EXISTS', spared) == 1
for i = 5, #ARGV do
  if not (anySpared and redis.call('ZSCORE', spared, mark .. ':' .. ARGV[i])) then
    entries[#entries + 1], entries[#entries + 2] = score(now, 1, 0), user .. ':' .. ARGV[i]
  end
end
append(open, meta, redis.call('EXISTS', open) == 0, entries)
return { #entries / 2 }
