#!lua flags=no-writes
-- KEYS: one job's leases. ARGV: the longest that one lasts, in ms.
-- Returns: the positions in KEYS of those that have lapsed.
--include lease
local found = {}
for position, key in ipairs(KEYS) do
  if lapsed(key, ARGV[1]) then found[#found + 1] = position end
end
return found
