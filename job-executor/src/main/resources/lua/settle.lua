#!lua flags=allow-oom
-- Moves a chunk that is now in MySQL out of the sealed bucket and into the user records.
-- KEYS: one partition's sealed bucket, meta, set-aside entries, pairs synced since and the bucket's renewed pairs,
--       then each entry's user record.
-- ARGV: the bucket's id and size when the chunk was read, the chunk's length, how many chunks MySQL has applied,
--       then for each entry: blogId, the record's new value ('' if the entry was dropped), quiet; then each unreadable
--       member and its score.
-- Returns: '1' if the chunk was still at the head of its bucket.
--include record
local sealed, meta, aside, acted, renewed = unpack(KEYS, 1, 5)
local entries = #KEYS - 5
local ACTED_MOST = 100000

-- Drops the lowest ids, and raises the floor over them.
local function trim(record)
  local blogs = {}
  for _, field in ipairs(redis.call('HKEYS', record)) do
    if field ~= 'm' then blogs[#blogs + 1] = field end
  end
  table.sort(blogs, above)
  local floor, token = readMark(redis.call('HGET', record, 'm'))
  redis.call('HDEL', record, unpack(blogs, RECORD_KEPT + 1))
  writeMark(record, above(blogs[RECORD_KEPT + 1], floor) and blogs[RECORD_KEPT + 1] or floor, token)
end

if redis.call('HGET', meta, 'id') ~= ARGV[1] then
  -- Another executor has finished the bucket, or Redis has lost it. In the second case a record may have been loaded
  -- just before this chunk reached MySQL, so have these users loaded again.
  for i = 1, entries do
    local record, blog = KEYS[5 + i], ARGV[3 * i + 2]
    local mark, value = unpack(redis.call('HMGET', record, 'm', blog))
    if mark then writeMark(record, readMark(mark), '') end
    if value == '1' then redis.call('HDEL', record, blog) end
  end
  return { '0' }
end
-- Entries leave a sealed bucket only from its head, so the same size means the same head.
if redis.call('ZCARD', sealed) ~= tonumber(ARGV[2]) then return { '0' } end

for i = 1, entries do
  local record, blog, value = KEYS[5 + i], ARGV[3 * i + 2], ARGV[3 * i + 3]
  local size = redis.call('HLEN', record)
  if value == '' then
    redis.call('HDEL', record, blog)
  elseif size > 0 or ARGV[3 * i + 4] == '0' then
    redis.call('HSET', record, blog, value)
    redis.call('EXPIRE', record, RECORD_LIFE_SECONDS)
    if size >= RECORD_MOST then trim(record) end
  end
end
if #ARGV > 3 * entries + 4 then redis.call('HSET', aside, unpack(ARGV, 3 * entries + 5)) end
if redis.call('EXISTS', aside) == 1 then
  -- A replay must not override a later action, and an unthumb leaves no trace in MySQL. So note the pairs that pass.
  local members = { 'overflow' }
  if redis.call('SCARD', acted) < ACTED_MOST then
    members = {}
    for i = 1, entries do members[i] = string.match(KEYS[5 + i], ':(%d+)$') .. ':' .. ARGV[3 * i + 2] end
  end
  if entries > 0 then redis.call('SADD', acted, unpack(members)) end
end
redis.call('ZREMRANGEBYRANK', sealed, 0, ARGV[3] - 1)
if ARGV[3] == ARGV[2] then redis.call('UNLINK', renewed) end
redis.call('HSET', meta, 'chunks', ARGV[4])
return { '1' }
