-- The mark that fixes a purge's place among its user's actions in Redis. 0 for a chore that has none.
ALTER TABLE chore ADD COLUMN mark BIGINT NOT NULL DEFAULT 0;
