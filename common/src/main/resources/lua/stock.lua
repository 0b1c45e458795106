-- A drop's stock: a hash of userId -> when they claimed, and these fields:
--   stock, opens, closes  the drop's terms
--   revision              of those terms, as MySQL numbers them
--   returned              how many claims have given their unit back, as last heard from MySQL
--   quiet                 until when a thumb-service may be answering "sold out" from memory
--   load                  "token:source:position" while the claimants are being loaded, then "token"
--include clock
local STOCK_FIELDS = 7
local LONGEST_LEASE_MILLIS = 1000

-- Returns nothing unless the drop is loaded.
local function readStock(key)
  local stock, opens, closes, revision, returned, quiet, load =
    unpack(redis.call('HMGET', key, 'stock', 'opens', 'closes', 'revision', 'returned', 'quiet', 'load'))
  if not revision or string.find(load, ':', 1, true) then return nil end
  local claimants = redis.call('HLEN', key) - STOCK_FIELDS
  local left = math.max(0, stock - claimants + returned)
  -- thumb-service caches "sold out" for 250 ms, so Redis grants nothing during that lease.
  -- One that ends much later was taken while the clock was ahead.
  local leased = quiet - millis > 0 and quiet - millis <= LONGEST_LEASE_MILLIS
  return {
    stock = stock, opens = opens, closes = closes, revision = revision, returned = returned, quiet = quiet,
    token = load, claimants = claimants, left = left, onOffer = leased and 0 or left,
  }
end

-- A claim's member in a bucket.
local function claimMember(drop, user)
  return 'd' .. drop .. ':' .. user
end
