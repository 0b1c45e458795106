-- What the author tells winners about collecting their reward.
ALTER TABLE blog_drop ADD COLUMN instructions VARCHAR(1000) NOT NULL DEFAULT '';

-- If set, only thumbs older than this qualify.
ALTER TABLE blog_drop ADD COLUMN thumbed_before BIGINT;

ALTER TABLE blog_drop ADD COLUMN called_off BOOLEAN NOT NULL DEFAULT FALSE;

-- Rises with every change of the terms. Redis takes only newer terms.
ALTER TABLE blog_drop ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;

-- Whether Redis is known to have this revision. Existing drops start unpublished, which shortens their keys' life.
ALTER TABLE blog_drop ADD COLUMN published BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE blog_drop ADD KEY by_published (published);

-- A lower stock that waits for a count of the claims in Redis, and since when.
ALTER TABLE blog_drop ADD COLUMN pending_stock INT;

ALTER TABLE blog_drop ADD COLUMN pending_since BIGINT;

ALTER TABLE drop_claim MODIFY
    status ENUM ('HELD', 'CONFIRMED', 'CANCELLED', 'EXPIRED', 'ERASED', 'REJECTED', 'CALLED_OFF') NOT NULL;
