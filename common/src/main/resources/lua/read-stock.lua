#!lua flags=no-writes
-- KEYS: a stock.
-- Returns: nothing unless it is loaded; else the units on offer, stock, opens, closes, revision, returned.
--include stock
local s = readStock(KEYS[1])
return { s and table.concat({ s.onOffer, s.stock, s.opens, s.closes, s.revision, s.returned }, ',') }
