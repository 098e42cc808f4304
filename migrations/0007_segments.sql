-- A project's named filters on its pages.
CREATE TABLE segments (
  project TEXT NOT NULL REFERENCES projects ON DELETE CASCADE,
  name TEXT NOT NULL COLLATE NOCASE,
  filter TEXT NOT NULL,
  PRIMARY KEY (project, name)
) WITHOUT ROWID;
