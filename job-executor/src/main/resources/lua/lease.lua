-- Whether a job's lease on a partition has lapsed. One that would outlast the longest lease was made before Redis's
-- clock stepped back, and counts as lapsed too.
local function lapsed(key, longest)
  local left = redis.call('PTTL', key)
  return left < 0 or left > tonumber(longest)
end
