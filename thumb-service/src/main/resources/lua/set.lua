#!lua
-- Records states that the platform sets, in order.
-- KEYS: one partition's open bucket, sealed bucket, meta, renewed pairs, purges and spared thumbs.
-- ARGV: deadline, the partition's backlog limit, the caller's time and its tolerance, then for each state: userId,
--       blogId, thumbed, milliseconds (0 for now).
-- Returns: nothing if the deadline has passed; else '1', or '0' if the backlog is full.
--include clock
--include bucket
--include append
--include order
local open, sealed, meta, renewed, purges, spared = unpack(KEYS)
if isLate(ARGV[1]) then return {} end
local room, begins = hasRoom(open, sealed, tonumber(ARGV[2]))
if not room then return { '0' } end
local now, states, members = timeOfChange(ARGV[3], ARGV[4]), #ARGV / 4 - 1, {}
for i = 1, states do members[i] = ARGV[4 * i + 1] .. ':' .. ARGV[4 * i + 2] end
local inOpen = begins and {} or redis.call('ZMSCORE', open, unpack(members))
local purging = redis.call('EXISTS', purges) == 1
local written, renewals, entries = {}, {}, {}
for i = 1, states do
  local member, user, blog, thumbed, given = members[i], unpack(ARGV, 4 * i + 1, 4 * i + 4)
  local at = given * 1000
  if at == 0 or at > now then at = now + 2 * i end
  written[member] = follow(written[member] or inOpen[i], score(at, 1, tonumber(thumbed)), member, renewals)
  entries[2 * i - 1], entries[2 * i] = written[member], member
  if purging and thumbed == '1' then spare(purges, spared, user, blog) end
end
append(open, meta, begins, entries)
noteRenewals(renewed, renewals)
return { '1' }
