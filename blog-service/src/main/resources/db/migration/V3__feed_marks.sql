-- Each run of the change feed gets a random mark, which a cursor carries to prove that its changes are still part of
-- the feed. Runs from before this migration have the mark 0, as do the cursors that were given out then.
ALTER TABLE outbox ADD COLUMN mark INT NOT NULL DEFAULT 0;

-- The mark of the partition's run before this one, which may have expired.
ALTER TABLE outbox ADD COLUMN previous_mark INT NOT NULL DEFAULT 0;

-- The mark of the partition's newest run.
ALTER TABLE sync_fence ADD COLUMN mark INT NOT NULL DEFAULT 0;

INSERT INTO counter (name, number) VALUES ('PACED_TIME', 0), ('PULSE', 0);
