#!lua flags=no-writes
-- KEYS: any key of the master to ask. Returns: its clock in milliseconds.
--include clock
return { millis }
