#!lua flags=allow-oom
-- Gives a stock, if there is one, its drop's terms unless it has newer ones. Removes the stock of a drop that has ended.
-- KEYS: the stock. ARGV: 1 if the drop has ended, revision, stock, opens, closes, the key's longest life in ms.
-- Returns: the number of claimants, if the stock is loaded and has these terms; else nothing.
--include stock
local key = KEYS[1]
local ended, revision, stock, opens, closes, life = unpack(ARGV)
if ended == '1' then
  redis.call('UNLINK', key)
  return {}
end
redis.call('PEXPIRE', key, life, 'LT')
local known = redis.call('HGET', key, 'revision')
if not known or tonumber(known) > tonumber(revision) then return {} end
-- The same terms are written again, so that the caller's WAIT proves that the replicas have them.
redis.call('HSET', key, 'revision', revision, 'stock', stock, 'opens', opens, 'closes', closes)
local s = readStock(key)
return { s and s.claimants }
