#!lua flags=no-writes
-- KEYS: a bucket. ARGV: dropId, a scan's cursor.
-- Returns: the next cursor, then some of the drop's claims in the bucket: members and scores, alternating.
--include stock
local scan = redis.call('ZSCAN', KEYS[1], ARGV[2], 'MATCH', claimMember(ARGV[1], '*'), 'COUNT', 2000)
return { scan[1], unpack(scan[2]) }
