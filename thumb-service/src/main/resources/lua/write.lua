#!lua
-- Records users' new states. Redis refuses the whole script up front when it is full or not a master.
-- KEYS: for each partition, its open bucket, sealed bucket and meta, then each write's user record.
-- ARGV: deadline, a partition's backlog limit, then for each partition: the number of writes, then for each write:
--       userId, blogId, thumbed, and the version of the count that the caller holds, or '' to write regardless.
-- Returns: nothing if the deadline has passed; else for each write its fate, a load token and the prior live state.
--include live
--include append
local WRITTEN, DEFERRED, FULL = '0', '1', '2'
if tonumber(millis) > tonumber(ARGV[1]) then return {} end

local limit, reply, r, k, a = tonumber(ARGV[2]), {}, 0, 1, 3
while k <= #KEYS do
  local open, sealed, meta, writes = KEYS[k], KEYS[k + 1], KEYS[k + 2], tonumber(ARGV[a])
  local members = {}
  for i = 1, writes do members[i] = ARGV[a + 4 * i - 3] .. ':' .. ARGV[a + 4 * i - 2] end
  local room, begins = hasRoom(open, sealed, limit)
  local waiting, written, entries, e = unsynced(open, sealed, members), {}, {}, 0

  for i = 1, writes do
    local record, member = KEYS[k + 2 + i], members[i]
    local blog, thumbed, version = unpack(ARGV, a + 4 * i - 2, a + 4 * i)
    local cached = redis.call('HMGET', record, 'm', blog)
    local floor, token = readMark(cached[1])
    local prior = live(written[member] or waiting[i], cached[2], blog, floor, token)
    local fate, value = WRITTEN, tonumber(prior)
    if not room then
      fate = FULL
    elseif version ~= '' and (value < 0 or math.floor(value / 2) > tonumber(version)) then
      fate = DEFERRED -- The caller's count may not reflect the prior state.
    else
      written[member] = tonumber(thumbed)
      entries[e + 1], entries[e + 2], e = score(micros + 2 * i, 0, written[member]), member, e + 2
    end
    reply[r + 1], reply[r + 2], reply[r + 3], r = fate, beginLoad(record, floor, token), prior, r + 3
  end
  append(open, meta, begins, entries)
  k, a = k + writes + 3, a + 4 * writes + 1
end
return { table.concat(reply, ',') }
