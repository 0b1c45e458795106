#!lua flags=allow-oom
-- Removes a purge's mark and its notes. KEYS: the partition's purges and spared thumbs. ARGV: userId, mark.
--include marks
local purges, spared, user, mark = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local marks, first, last = findMark(purges, user, mark)
if not first then return {} end
local others = string.sub(marks, 1, first) .. string.sub(marks, last + 1)
if others == ',' then redis.call('HDEL', purges, user) else redis.call('HSET', purges, user, others) end
redis.call('ZREMRANGEBYLEX', spared, '[' .. mark .. ':', '(' .. mark .. ';') -- ';' is the character after ':'.
return {}
