-- The purges hash of a partition: userId -> ",mark,mark," for that user's purges that are under way.
-- Returns the user's marks, and where the given one and its two commas begin and end, if it is among them.
local function findMark(purges, user, mark)
  local marks = redis.call('HGET', purges, user) or ','
  return marks, string.find(marks, ',' .. mark .. ',', 1, true)
end
