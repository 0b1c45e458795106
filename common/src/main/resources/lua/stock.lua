-- A drop's stock: a hash of userId -> when they claimed, and these fields:
--   stock, opens, closes  the drop's terms
--   returned              how many claims have given their unit back, as last heard from MySQL
--   quiet                 until when a thumb-service may be answering "sold out" from memory
--   load                  "token:userId" while claimants after that user are yet to be loaded, then "token"
--include clock
local STOCK_FIELDS = 6

-- Returns nothing unless the drop is loaded.
local function readStock(key)
  local f = redis.call('HMGET', key, 'stock', 'opens', 'closes', 'returned', 'quiet', 'load')
  if not f[6] or string.find(f[6], ':', 1, true) then return nil end
  local claimants = redis.call('HLEN', key) - STOCK_FIELDS
  local left = math.max(0, f[1] - claimants + f[4])
  return {
    stock = f[1], opens = f[2], closes = f[3], returned = f[4], quiet = f[5], token = f[6], claimants = claimants,
    left = left,
    -- Nobody may get a unit while a memory of who has one is in use.
    onOffer = tonumber(millis) < tonumber(f[5]) and 0 or left,
  }
end

-- A claim's member in a bucket.
local function claimMember(drop, user)
  return 'd' .. drop .. ':' .. user
end
