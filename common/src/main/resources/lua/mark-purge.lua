#!lua flags=allow-oom
-- Fixes a purge's place in its user's order: the write scripts note each thumb that comes after this.
-- KEYS: the partition's purges. ARGV: deadline, userId, mark. Returns: nothing if the deadline has passed.
--include clock
--include marks
if isLate(ARGV[1]) then return {} end
local marks, found = findMark(KEYS[1], ARGV[2], ARGV[3])
-- A repeat writes too, so that the caller's WAIT covers a first call whose own did not return.
redis.call('HSET', KEYS[1], ARGV[2], found and marks or marks .. ARGV[3] .. ',')
return { '1' }
