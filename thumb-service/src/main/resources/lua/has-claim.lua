#!lua flags=no-writes
-- KEYS: a partition's open and sealed bucket. ARGV: dropId, userId. Returns: 1 if that claim waits for the sync, else 0.
--include stock
--include bucket
return { unsynced(KEYS[1], KEYS[2], { claimMember(ARGV[1], ARGV[2]) })[1] or 0 }
