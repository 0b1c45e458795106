-- Only MigrationsTest sees this. Each statement fails, or leaves another result, if it runs twice or not at all.
CREATE TABLE sample (id INT NOT NULL PRIMARY KEY, old_name INT NOT NULL, doomed INT) ENGINE = InnoDB;
INSERT INTO counter (name, number) VALUES ('SAMPLE', 0);
UPDATE counter SET number = number + 1 WHERE name = 'SAMPLE'; -- A comment; with a semicolon.
ALTER TABLE sample RENAME COLUMN old_name TO new_name;
ALTER TABLE sample ADD INDEX (new_name);
ALTER TABLE sample DROP COLUMN doomed;
RENAME TABLE sample TO renamed_sample;
