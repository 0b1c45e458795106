#!lua
-- Gives units of one drop to users in turn, and records each claim for the sync.
-- KEYS: the stock, and its partition's open bucket, sealed bucket and meta.
-- ARGV: deadline, the caller's time, backlog limit, dropId, the stock's life in ms, the version of the caller's memory,
--       how long that may be used, then user ids. The window and the claims go by the caller's time, which is steady.
-- Returns: nothing if the deadline has passed; else each user's fate and time of claim. If the drop is sold out, also
--          the version of its claimants, which now stays for that long, and the hash's fields if the caller lacks them.
--include stock
--include bucket
--include append
local GRANTED, REPEATED, EARLY, LATE, SOLD_OUT, FULL, UNLOADED = '0,', '1,', '2,0', '3,0', '4,0', '5,0', '6,0'
local MOST_REMEMBERED = 20000
local key, open, sealed, meta = unpack(KEYS)
local deadline, claimedAt, limit, drop, life, knownVersion, lease = unpack(ARGV, 1, 7)
local users, now = { unpack(ARGV, 8) }, tonumber(claimedAt)
if isLate(deadline) then return {} end

local s = readStock(key)
if not s then return { string.rep(UNLOADED .. ',', #users) } end
local room, begins = hasRoom(open, sealed, tonumber(limit))
local outside = now < tonumber(s.opens) and EARLY or now >= tonumber(s.closes) and LATE
local times = redis.call('HMGET', key, unpack(users))
local reply, granted, fields, entries, n, repeats = {}, {}, {}, {}, 0, false
for i, user in ipairs(users) do
  local at = times[i] or granted[user]
  if at then
    reply[i], repeats = REPEATED .. at, true
  elseif outside or n >= s.onOffer or not room then
    reply[i] = outside or n >= s.onOffer and SOLD_OUT or FULL
  else
    n, granted[user], reply[i] = n + 1, claimedAt, GRANTED .. claimedAt
    fields[2 * n - 1], fields[2 * n] = user, claimedAt
    entries[2 * n - 1], entries[2 * n] = score(now * 1000, 0, 1), claimMember(drop, user)
  end
end

local remember = not outside and s.left == n and s.claimants + n <= MOST_REMEMBERED
-- A repeat writes too, so that the caller's WAIT covers a first claim whose own did not return.
if n > 0 or repeats or remember then
  redis.call('HSET', key, 'quiet', remember and string.format('%d', millis + lease) or s.quiet, unpack(fields))
  redis.call('PEXPIRE', key, life)
end
append(open, meta, begins, entries)
local version = remember and s.token .. '/' .. (s.claimants + n) or nil
return { table.concat(reply, ','), version, version and version ~= knownVersion and redis.call('HKEYS', key) or nil }
