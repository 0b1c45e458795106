-- Reads live states. It has no shebang, so that it still runs when Redis is full.
-- KEYS: for each partition, its open and sealed bucket, then each ask's user record.
-- ARGV: for each partition, the number of asks, then for each ask: userId, n, 'm', n blog ids.
-- Returns: for each ask, a load token and n live states.
--include live
local reply, r, k, a = {}, 0, 1, 1
while k <= #KEYS do
  local asks, members, m, at = tonumber(ARGV[a]), {}, 0, a + 1
  for _ = 1, asks do
    local user, n = ARGV[at] .. ':', tonumber(ARGV[at + 1])
    for i = 1, n do members[m + i] = user .. ARGV[at + 2 + i] end
    m, at = m + n, at + n + 3
  end
  local waiting = unsynced(KEYS[k], KEYS[k + 1], members)

  m, a = 0, a + 1
  for ask = 1, asks do
    local record, n = KEYS[k + 1 + ask], tonumber(ARGV[a + 1])
    local cached = redis.call('HMGET', record, unpack(ARGV, a + 2, a + 2 + n))
    local floor, token = readMark(cached[1])
    reply[r + 1] = beginLoad(record, floor, token)
    for i = 1, n do
      reply[r + 1 + i] = live(waiting[m + i], cached[i + 1], ARGV[a + 2 + i], floor, token)
    end
    r, m, a = r + n + 1, m + n, a + n + 3
  end
  k = k + asks + 2
end
return { table.concat(reply, ',') }
