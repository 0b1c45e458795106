-- The open bucket holds one entry for each pair. These functions keep what would otherwise be lost of their order.
local LOWEST_SCORE = 2000

-- The score to store when a new entry follows `held`, the pair's score in the open bucket, if any. A repeated thumb
-- keeps the first one's time. A thumb that replaces an unthumb joins `renewals`, as its row must get the new time.
local function follow(held, new, member, renewals)
  if not held or new % 2 == 0 then return new end
  held = tonumber(held)
  if held % 2 == 1 and held >= LOWEST_SCORE then
    return held - held % 4 + math.min(held % 4, new % 4) -- Quiet only if both are.
  end
  renewals[#renewals + 1] = member
  return new
end

local function noteRenewals(renewed, renewals)
  if #renewals > 0 then redis.call('SADD', renewed, unpack(renewals)) end
end

-- Notes a thumb for each of its user's purges that is under way. They came first, so they must leave it alone.
local function spare(purges, spared, user, blog)
  for mark in string.gmatch(redis.call('HGET', purges, user) or '', '[^,]+') do
    redis.call('ZADD', spared, 0, mark .. ':' .. blog)
  end
end
