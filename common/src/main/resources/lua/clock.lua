-- Redis's clock, in microseconds and in milliseconds. string.format keeps Lua from writing exponents.
local time = redis.call('TIME')
local micros = time[1] * 1000000 + time[2]
local millis = string.format('%d', micros / 1000)

-- Whether a write may no longer run. No deadline is given for 15 s, so a further one means that this clock went back.
local function isLate(deadline)
  local left = deadline - millis
  return left < 0 or left > 15000
end

-- The time for a change, in microseconds: this clock's, unless it is further than the tolerance from the caller's.
local function timeOfChange(callerMillis, toleranceMillis)
  return math.abs(millis - callerMillis) <= tonumber(toleranceMillis) and micros or callerMillis * 1000
end
