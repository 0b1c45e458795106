#!lua flags=allow-oom
-- KEYS: a stock, and its partition's open and sealed bucket. ARGV: dropId, then user ids.
-- Returns: nothing unless the stock is loaded; else for each user, when they claimed (or 0), and 1 if that is unsynced.
--include stock
--include bucket
local s = readStock(KEYS[1])
if not s then return {} end
local members, reply, any = {}, {}, false
for i = 2, #ARGV do members[i - 1] = claimMember(ARGV[1], ARGV[i]) end
local times, waiting = redis.call('HMGET', KEYS[1], unpack(ARGV, 2)), unsynced(KEYS[2], KEYS[3], members)
for i = 1, #members do
  reply[i], any = (times[i] or '0') .. (waiting[i] and ',1' or ',0'), any or times[i]
end
-- A write, so that the caller's WAIT proves that the replicas have these claims.
if any then redis.call('HSET', KEYS[1], 'quiet', s.quiet) end
return { table.concat(reply, ',') }
