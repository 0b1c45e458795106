-- Whoever changes a drop's claims holds this row's lock.
CREATE TABLE blog_drop (
    id                BIGINT       NOT NULL PRIMARY KEY,
    blog_id           BIGINT       NOT NULL,
    title             VARCHAR(200) NOT NULL,
    stock             INT          NOT NULL,
    opens_at          BIGINT       NOT NULL,
    closes_at         BIGINT       NOT NULL,
    hold_seconds      INT          NOT NULL,
    -- How many claims are held, are confirmed, and have ended any other way.
    held              BIGINT       NOT NULL DEFAULT 0,
    confirmed         BIGINT       NOT NULL DEFAULT 0,
    returned          BIGINT       NOT NULL DEFAULT 0,
    withdrawn         BOOLEAN      NOT NULL DEFAULT FALSE,
    -- Users erased up to this version of the restrictions hold no claim.
    restrictions_seen BIGINT       NOT NULL,
    KEY by_blog (blog_id, id),
    KEY by_held (held),
    KEY by_close (closes_at),
    CONSTRAINT never_oversold CHECK (held >= 0 AND confirmed >= 0 AND held + confirmed <= stock)
) ENGINE = InnoDB CHARSET = utf8mb4;

-- A row is never deleted and changes at most once, so it is also the log of why and when a unit went back.
CREATE TABLE drop_claim (
    drop_id    BIGINT NOT NULL,
    user_id    BIGINT NOT NULL,
    claimed_at BIGINT NOT NULL,
    status     ENUM ('HELD', 'CONFIRMED', 'CANCELLED', 'EXPIRED', 'ERASED', 'REJECTED') NOT NULL,
    decided_at BIGINT,
    PRIMARY KEY (drop_id, user_id),
    KEY by_status (drop_id, status, claimed_at)
) ENGINE = InnoDB CHARSET = ascii;
