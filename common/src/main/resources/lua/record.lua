-- The user record: a hash of blogId -> stamp * 2 + thumbed. It is complete for the ids above its floor once loaded.
-- Field m holds "floor" when it is loaded, else "floor?token". Ids stay strings, as a double can't hold them.
local RECORD_LIFE_SECONDS, RECORD_MOST, RECORD_KEPT = '1800', 500, 400

local function above(id, other)
  return #id > #other or (#id == #other and id > other)
end

-- Returns the floor, and the load token: nil if the record is loaded, '' if no load has begun.
local function readMark(mark)
  if mark == '0' then return mark, nil end
  if not mark then return '0', '' end
  local floor, token = string.match(mark, '^(%d+)%?(%d*)$')
  return floor or mark, token
end

local function writeMark(record, floor, token)
  return redis.pcall('HSET', record, 'm', token and floor .. '?' .. token or floor)
end
