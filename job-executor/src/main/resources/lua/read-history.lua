#!lua flags=no-writes
-- Reads how far Redis has seen MySQL's history come. KEYS: partitions' metas.
-- Returns: for each, the chunks settled, the pulse, and the id of a rewind that is yet to be recovered from; 0 for none.
local reply = {}
for _, meta in ipairs(KEYS) do
  local chunks, pulse, rewound = unpack(redis.call('HMGET', meta, 'chunks', 'pulse', 'rewound'))
  reply[#reply + 1] = (chunks or '0') .. ',' .. (pulse or '0') .. ',' .. (rewound or '0')
end
return { table.concat(reply, ',') }
