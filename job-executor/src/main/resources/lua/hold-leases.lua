#!lua flags=allow-oom
-- Takes or renews leases. It must run on a full Redis, where only the sync can make room.
-- KEYS: one job's leases. ARGV: the longest that one lasts, in ms; the holder; the ms to hold them for; 'true' to take
-- them even from another holder.
-- Returns: the positions in KEYS of those that the holder now has.
--include lease
local longest, holder, millis, preempt = ARGV[1], ARGV[2], ARGV[3], ARGV[4] == 'true'
local held = {}
for position, key in ipairs(KEYS) do
  if preempt or lapsed(key, longest) or redis.call('GET', key) == holder then
    redis.call('SET', key, holder, 'PX', millis)
    held[#held + 1] = position
  end
end
return held
