-- Runs on MariaDB 10.11 and MySQL 8.4. Times are epoch milliseconds.

-- Named numbers: the partition count, the last id given out and the version of the restrictions.
CREATE TABLE counter (
    name   VARCHAR(32) NOT NULL PRIMARY KEY,
    number BIGINT      NOT NULL
) ENGINE = InnoDB CHARSET = ascii;

INSERT INTO counter (name, number) VALUES ('PARTITIONS', 0), ('LAST_ID', 0), ('RESTRICTIONS', 0);

CREATE TABLE account (
    id            BIGINT         NOT NULL PRIMARY KEY,
    username      VARCHAR(64)    NOT NULL,
    -- The name in one case and width. It is binary because the two servers' collations differ.
    username_key  VARBINARY(256) NOT NULL,
    password_hash VARCHAR(255)   NOT NULL,
    UNIQUE KEY by_name (username_key)
) ENGINE = InnoDB CHARSET = utf8mb4;

CREATE TABLE blog (
    id         BIGINT       NOT NULL PRIMARY KEY,
    author_id  BIGINT       NOT NULL,
    title      VARCHAR(200) NOT NULL,
    excerpt    VARCHAR(201) NOT NULL,
    content    MEDIUMTEXT   NOT NULL,
    created_at BIGINT       NOT NULL,
    KEY by_time (created_at, id)
) ENGINE = InnoDB CHARSET = utf8mb4;

-- One narrow row for each blog that ever existed: the lock that the sync, edits and deletion all take.
-- No index holds a column that changes with every thumb.
CREATE TABLE blog_count (
    blog_id    BIGINT  NOT NULL PRIMARY KEY,
    author_id  BIGINT  NOT NULL,
    thumbs     BIGINT  NOT NULL DEFAULT 0,
    version    BIGINT  NOT NULL DEFAULT 1,
    deleted    BOOLEAN NOT NULL DEFAULT FALSE,
    -- The thumbs' weight for trending, as of active_day: the day of the newest thumb, counted from 1970.
    heat       BIGINT  NOT NULL DEFAULT 0,
    active_day INT     NOT NULL DEFAULT 0,
    KEY by_author (author_id, deleted),
    KEY by_day (active_day)
) ENGINE = InnoDB;

CREATE TABLE thumb (
    user_id    BIGINT NOT NULL,
    blog_id    BIGINT NOT NULL,
    thumbed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, blog_id),
    KEY by_blog (blog_id, thumbed_at, user_id),
    KEY by_user (user_id, thumbed_at, blog_id)
) ENGINE = InnoDB;

-- Whoever changes a partition's thumb rows holds this row's lock.
CREATE TABLE sync_fence (
    partition_no INT    NOT NULL PRIMARY KEY,
    fence        BIGINT NOT NULL DEFAULT 0,
    -- How many changes the partition has ever had, and so the place of its next one in the outbox.
    changes      BIGINT NOT NULL DEFAULT 0
) ENGINE = InnoDB;

-- The change feed: one row for what one transaction changed in one partition.
CREATE TABLE outbox (
    partition_no INT      NOT NULL,
    first_change BIGINT   NOT NULL,
    written_at   BIGINT   NOT NULL,
    changes      LONGBLOB NOT NULL,
    PRIMARY KEY (partition_no, first_change),
    KEY by_time (written_at)
) ENGINE = InnoDB;

CREATE TABLE restriction (
    user_id BIGINT                             NOT NULL PRIMARY KEY,
    state   ENUM ('NONE', 'BLOCKED', 'ERASED') NOT NULL,
    version BIGINT                             NOT NULL,
    UNIQUE KEY by_version (version)
) ENGINE = InnoDB CHARSET = ascii;

-- Removals that were promised and are not finished.
CREATE TABLE chore (
    id           BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    kind         VARCHAR(32) NOT NULL,
    subject_id   BIGINT      NOT NULL,
    since        BIGINT      NOT NULL,
    requested_at BIGINT      NOT NULL
) ENGINE = InnoDB CHARSET = ascii;

CREATE TABLE admin_action (
    id         BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    done_at    BIGINT       NOT NULL,
    admin_id   BIGINT       NOT NULL,
    action     VARCHAR(32)  NOT NULL,
    subject_id BIGINT       NOT NULL,
    detail     VARCHAR(255) NOT NULL
) ENGINE = InnoDB CHARSET = utf8mb4;
