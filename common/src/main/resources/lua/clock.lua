-- Redis's clock, in microseconds and in milliseconds. string.format keeps Lua from writing exponents.
local time = redis.call('TIME')
local micros = time[1] * 1000000 + time[2]
local millis = string.format('%d', micros / 1000)
