#!lua
-- Completes user records with what MySQL held. An entry that the sync wrote meanwhile is newer, and stays.
-- KEYS: user records. ARGV: for each, its load token, n, and its n highest thumbed blog ids, descending.
--       More than RECORD_KEPT ids mean that MySQL may hold further ones.
--include record
local a = 1
for _, record in ipairs(KEYS) do
  local n = tonumber(ARGV[a + 1])
  local floor, token = readMark(redis.call('HGET', record, 'm'))
  if token == ARGV[a] then
    local fields = {}
    if n > 0 then
      local present, held = {}, redis.call('HKEYS', record)
      for _, field in ipairs(held) do present[field] = true end
      local room = math.min(RECORD_KEPT, RECORD_MOST - #held)
      for i = 1, n do
        local blog = ARGV[a + 1 + i]
        if not above(blog, floor) then break end
        if i > room then floor = blog break end
        if not present[blog] then fields[#fields + 1], fields[#fields + 2] = blog, '1' end
      end
    end
    redis.call('HSET', record, 'm', floor, unpack(fields))
  end
  a = a + n + 2
end
return {}
