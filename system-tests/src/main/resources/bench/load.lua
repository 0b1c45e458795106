-- wrk script: sends a cycle of requests for a fixed time, and sorts the answers by what they really say.
-- Wrk.java sets the environment and reads the line of JSON that done() prints. It needs one wrk thread.
local ffi = require("ffi")
ffi.cdef([[
  typedef struct { long seconds, nanos; } moment;
  int clock_gettime(int clock, moment *result);
  int getpid(void);
  int kill(int pid, int signal);
]])
local MONOTONIC, SIGINT, ID_WIDTH, PAGES = 1, 2, 19, 4096

local env = os.getenv
local seconds, rate = tonumber(env("RUN_SECONDS")), tonumber(env("RATE"))
local wrote, read = env("WROTE"), env("READ")

local moment = ffi.new("moment")
local function now()
  ffi.C.clock_gettime(MONOTONIC, moment)
  return tonumber(moment.seconds) + tonumber(moment.nanos) / 1e9
end

local function contents(variable)
  local file = assert(io.open(env(variable), "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

-- Entry n of a file of equally wide entries. One long string keeps the garbage collector idle.
local function entry(text, width, n)
  return text:sub(n * width + 1, (n + 1) * width)
end

local credentials, credentialWidth, users, blogs, ranks, length
local steps, pages = {}, {}

-- The blog of the sequence's pair n. Its user is n % users.
local function blogAt(n)
  local high, low = ranks:byte(2 * n + 1, 2 * n + 2)
  return entry(blogs, ID_WIDTH, high * 256 + low)
end

-- Turns a request with <who>, <blog> and <page> in it into one concatenation.
local function compile(template)
  local expression = ("%q"):format(template):gsub("<(%a+)>", '" .. %1 .. "')
  local build = assert(loadstring("return function(who, blog, page) return " .. expression .. " end"))()
  return { build = build, writes = template == "<who>" or template:find("<blog>", 1, true) ~= nil }
end

function init()
  credentials, blogs, ranks = contents("CREDENTIALS"), contents("BLOGS"), contents("SEQUENCE")
  users = tonumber(env("USERS"))
  credentialWidth, length = #credentials / users, #ranks / 2
  while env("STEP_" .. #steps) do
    steps[#steps + 1] = compile(env("STEP_" .. #steps))
  end
  for page = 0, PAGES - 1 do
    local ids = {}
    for pass = 0, tonumber(env("PAGE_SIZE")) - 1 do
      ids[pass + 1] = blogAt(pass * users + page % users)
    end
    pages[page] = table.concat(ids, ",")
  end
end

-- Global, so that done() can fetch it from the thread.
tally = { sent = 0, pairs = 0, writes = 0, reads = 0, refused = 0, wrong = 0, seconds = 0, behind = 0, example = "" }
local tally = tally
local began, over, probed

local function endIfAllAnswered()
  if tally.writes + tally.reads + tally.refused + tally.wrong == tally.sent then
    ffi.C.kill(ffi.C.getpid(), SIGINT) -- The one way to end wrk early and still get its latencies.
  end
end

function request()
  if not probed then -- wrk asks for one request to inspect, and never sends it.
    probed = true
    return wrk.format()
  end
  local time = now()
  began = began or time
  if not over and (time - began >= seconds or tally.pairs == length) then
    over, tally.seconds = true, time - began
  end
  if over then
    endIfAllAnswered()
    return "" -- Parks the connection, so that every request sent is also answered and counted.
  end
  local sent = tally.sent
  tally.sent = sent + 1
  if rate > 0 then
    tally.behind = math.max(tally.behind, time - began - sent / rate)
  end
  local step = steps[sent % #steps + 1]
  if step.writes then
    local pair = tally.pairs
    tally.pairs = pair + 1
    return step.build(entry(credentials, credentialWidth, pair % users), blogAt(pair))
  end
  return step.build(entry(credentials, credentialWidth, sent % users), nil, pages[sent % PAGES])
end

-- Open loop: request n is due at n / rate, whatever became of the ones before it.
if rate > 0 then
  local slots = 0
  function delay()
    local time = now()
    began = began or time
    slots = slots + 1
    return math.max(0, math.floor((began + (slots - 1) / rate - time) * 1000))
  end
end

local function has(body, text)
  return body:find(text, 1, true) ~= nil
end

function response(status, _, body)
  -- A page of blogs may hold nulls. In a list of states, one means "unknown".
  if status == 200 and has(body, read) and (has(body, "thumbCount") or not has(body, "null")) then
    tally.reads = tally.reads + 1
  elseif (status == 200 or status == 201) and has(body, wrote) then
    tally.writes = tally.writes + 1
  else
    local kind = (status == 429 or status == 503) and "refused" or "wrong"
    tally[kind] = tally[kind] + 1
    if tally[kind] == 1 and (kind == "wrong" or tally.wrong == 0) then
      tally.example = status .. " " .. body:sub(1, 200):gsub('[^%w%p ]', " "):gsub('["\\]', "'")
    end
  end
  if over then
    tally.seconds = now() - began
    endIfAllAnswered()
  end
end

local thread
function setup(only)
  thread = only
end

function done(_, latency)
  local t = thread:get("tally")
  print(([[{"sent":%d,"pairs":%d,"writes":%d,"reads":%d,"refused":%d,"wrong":%d,"example":"%s","seconds":%f,]]
    .. [["behindMillis":%f,"p50Millis":%f,"p99Millis":%f,"cpuSeconds":%f}]]):format(
    t.sent, t.pairs, t.writes, t.reads, t.refused, t.wrong, t.example, t.seconds,
    t.behind * 1000, latency:percentile(50) / 1000, latency:percentile(99) / 1000, os.clock()))
end
