ALTER TABLE crawls RENAME COLUMN slice TO revision;

-- A crawl that is continued gets a new row and number under its old id. This is the number of the row that it replaces.
ALTER TABLE crawls ADD COLUMN continues INTEGER;
