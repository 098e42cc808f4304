-- The settings of an audit that is being run again, as JSON. They move into `options` when its result is stored.
ALTER TABLE crawls ADD COLUMN reaudit TEXT;
