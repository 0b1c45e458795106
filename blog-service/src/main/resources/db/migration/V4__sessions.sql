-- A user's tokens of an earlier generation are refused. A new password raises it.
ALTER TABLE restriction ADD COLUMN token_generation BIGINT NOT NULL DEFAULT 0;

-- Tokens that were signed out, until they expire. They take their versions from the restrictions' counter.
CREATE TABLE ended_token (
    fingerprint BIGINT NOT NULL PRIMARY KEY,
    user_id     BIGINT NOT NULL,
    -- Epoch seconds, as in the token.
    expires_at  BIGINT NOT NULL,
    version     BIGINT NOT NULL,
    UNIQUE KEY by_version (version),
    KEY by_user (user_id),
    KEY by_expiry (expires_at)
) ENGINE = InnoDB;

-- A random number for each recent change of the restrictions. A reader whose mark is missing has seen another history.
CREATE TABLE restriction_mark (
    version BIGINT NOT NULL PRIMARY KEY,
    mark    BIGINT NOT NULL,
    KEY by_mark (mark)
) ENGINE = InnoDB;

REPLACE INTO restriction_mark (version, mark) VALUES (0, FLOOR(RAND() * 9e15) + 1);

-- Hashes of what a username looks like in any case, and as it was typed. blog-service fills them in when it starts.
-- They are not unique, because older accounts may look alike.
ALTER TABLE account ADD COLUMN skeleton BINARY(32) NULL;
ALTER TABLE account ADD COLUMN typed_skeleton BINARY(32) NULL;
CREATE INDEX by_skeleton ON account (skeleton);
CREATE INDEX by_typed_skeleton ON account (typed_skeleton);
