-- Rises with each edit, so that an edit of an older version can be refused.
ALTER TABLE blog ADD COLUMN revision BIGINT NOT NULL DEFAULT 1;

-- An author's blogs, newest first.
ALTER TABLE blog ADD KEY by_author (author_id, created_at, id);

-- What a POST with an Idempotency-Key created. The fingerprint is the SHA-256 of the request.
CREATE TABLE idempotency_key (
    caller_id   BIGINT                                             NOT NULL,
    name        VARCHAR(255) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
    fingerprint CHAR(64) CHARACTER SET ascii                       NOT NULL,
    result      TEXT                                               NOT NULL,
    created_at  BIGINT                                             NOT NULL,
    PRIMARY KEY (caller_id, name),
    KEY by_caller (caller_id, created_at),
    KEY by_time (created_at)
) ENGINE = InnoDB CHARSET = utf8mb4;
