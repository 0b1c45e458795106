#!lua
-- Records users' new states. Redis refuses the whole script up front when it is full or not a master.
-- KEYS: for each partition, its open bucket, sealed bucket, meta, renewed pairs, purges and spared thumbs, then each
--       write's user record.
-- ARGV: deadline, a partition's backlog limit, the caller's time and its tolerance, then for each partition: the number
--       of writes, then for each write: userId, blogId, thumbed, and the version of the count that the caller holds,
--       or '' to write regardless.
-- Returns: nothing if the deadline has passed; else for each write its fate, a load token and the prior live state.
--include live
--include append
--include order
local WRITTEN, DEFERRED, FULL, NONE = '0', '1', '2', {}
if isLate(ARGV[1]) then return {} end
local limit, now, reply, r, k, a = tonumber(ARGV[2]), timeOfChange(ARGV[3], ARGV[4]), {}, 0, 1, 5
while k <= #KEYS do
  local open, sealed, meta, renewed, purges, spared = unpack(KEYS, k, k + 5)
  local writes, members = tonumber(ARGV[a]), {}
  for i = 1, writes do members[i] = ARGV[a + 4 * i - 3] .. ':' .. ARGV[a + 4 * i - 2] end
  local room, begins, anySealed = hasRoom(open, sealed, limit)
  local inOpen = begins and NONE or redis.call('ZMSCORE', open, unpack(members))
  local inSealed = anySealed and redis.call('ZMSCORE', sealed, unpack(members)) or NONE
  local purging = redis.call('EXISTS', purges) == 1
  local written, renewals, entries, e = {}, {}, {}, 0
  for i = 1, writes do
    local record, member = KEYS[k + 5 + i], members[i]
    local user, blog, thumbed, version = unpack(ARGV, a + 4 * i - 3, a + 4 * i)
    local cached = redis.call('HMGET', record, 'm', blog)
    local floor, token = readMark(cached[1])
    local held = written[member] or inOpen[i]
    local waiting = held or inSealed[i]
    local prior = live(waiting and waiting % 2, cached[2], blog, floor, token)
    local fate, value = WRITTEN, tonumber(prior)
    if not room then
      fate = FULL
    elseif version ~= '' and (value < 0 or math.floor(value / 2) > tonumber(version)) then
      fate = DEFERRED -- The caller's count may not reflect the prior state.
    else
      written[member] = follow(held, score(now + 2 * i, 0, tonumber(thumbed)), member, renewals)
      entries[e + 1], entries[e + 2], e = written[member], member, e + 2
      if purging and thumbed == '1' then spare(purges, spared, user, blog) end
    end
    reply[r + 1], reply[r + 2], reply[r + 3], r = fate, beginLoad(record, floor, token), prior, r + 3
  end
  append(open, meta, begins, entries)
  noteRenewals(renewed, renewals)
  k, a = k + writes + 6, a + 4 * writes + 1
end
return { table.concat(reply, ',') }
