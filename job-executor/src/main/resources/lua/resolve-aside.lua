#!lua flags=allow-oom
-- Takes an entry off the set-aside list, and replays it if a pair is given, unless its user may have acted since.
-- KEYS: one partition's open bucket, sealed bucket, meta, set-aside entries, and the pairs synced since (see settle).
-- ARGV: the entry's raw member; for a replay also the pair's member, thumbed, and milliseconds (0 for now).
-- Returns: 'done', 'absent', 'newer' or 'unknowable'.
--include clock
--include bucket
--include append
local open, sealed, meta, aside, acted = unpack(KEYS)
local pair = ARGV[2]
if redis.call('HEXISTS', aside, ARGV[1]) == 0 then return { 'absent' } end
if pair then
  if unsynced(open, sealed, { pair })[1] or redis.call('SISMEMBER', acted, pair) == 1 then return { 'newer' } end
  if redis.call('SISMEMBER', acted, 'overflow') == 1 then return { 'unknowable' } end
  local at = tonumber(ARGV[4]) * 1000
  if at == 0 or at > micros then at = micros end
  append(open, meta, redis.call('EXISTS', open) == 0, { score(at, 0, tonumber(ARGV[3])), pair })
end
redis.call('HDEL', aside, ARGV[1])
if redis.call('EXISTS', aside) == 0 then redis.call('UNLINK', acted) end
return { 'done' }
