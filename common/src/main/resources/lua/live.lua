--include clock
--include bucket
--include record
-- A live state as one number: a record's value (stamp * 2 + thumbed), or one of these.
local UNKNOWN, UNSYNCED = '-1', { [0] = '-2', [1] = '-3' }

-- The live state of one blog, given what the buckets and the user's record hold.
local function live(waiting, cached, blog, floor, token)
  if waiting then return UNSYNCED[waiting] end
  if cached then return cached end
  if not token and (floor == '0' or above(blog, floor)) then return '0' end
  return UNKNOWN
end

-- The token under which a record may be loaded, left in it if need be; '0' if there is nothing to load.
-- From here on the sync writes each of the user's changes into the record, so a load can't miss one.
local function beginLoad(record, floor, token)
  if token ~= '' then return token or '0' end
  token = string.format('%d', micros)
  if type(writeMark(record, floor, token)) == 'table' then return '0' end -- Redis is full; reads go on
  redis.call('EXPIRE', record, RECORD_LIFE_SECONDS)
  return token
end
