#!lua flags=no-writes
-- Reads one user's live states, without beginning a load.
-- KEYS: the partition's open and sealed bucket, the user's record. ARGV: userId, then blog ids.
--include live
local members, states = {}, {}
for i = 2, #ARGV do members[i - 1] = ARGV[1] .. ':' .. ARGV[i] end
local waiting = unsynced(KEYS[1], KEYS[2], members)
local cached = redis.call('HMGET', KEYS[3], 'm', unpack(ARGV, 2))
local floor, token = readMark(cached[1])
for i = 1, #members do states[i] = live(waiting[i], cached[i + 1], ARGV[i + 1], floor, token) end
return { table.concat(states, ',') }
