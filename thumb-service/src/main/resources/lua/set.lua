#!lua
-- Records states that the platform sets, in order, without looking at the prior ones.
-- KEYS: one partition's open bucket, sealed bucket and meta.
-- ARGV: deadline, the partition's backlog limit, then for each state: member, thumbed, milliseconds (0 for now).
-- Returns: nothing if the deadline has passed; else '1', or '0' if the backlog is full.
--include clock
--include bucket
--include append
if tonumber(millis) > tonumber(ARGV[1]) then return {} end
local room, begins = hasRoom(KEYS[1], KEYS[2], tonumber(ARGV[2]))
if not room then return { '0' } end

local entries = {}
for i = 1, (#ARGV - 2) / 3 do
  local at = tonumber(ARGV[3 * i + 2])
  entries[2 * i - 1] = score(at > 0 and at * 1000 or micros + 2 * i, 1, tonumber(ARGV[3 * i + 1]))
  entries[2 * i] = ARGV[3 * i]
end
append(KEYS[1], KEYS[3], begins, entries)
return { '1' }
