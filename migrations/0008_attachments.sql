-- Outside data and migration checks. The owner is the id of a project, or of a crawl.
-- An attachment counts only once it is ready, so an upload that breaks off changes nothing.
CREATE TABLE attachments (
  id TEXT PRIMARY KEY,
  owner TEXT NOT NULL,
  kind TEXT NOT NULL,
  is_ready INTEGER NOT NULL DEFAULT 0,
  created_at INTEGER NOT NULL,
  info TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX attachments_by_owner ON attachments (owner);

-- An attachment's rows as JSON, a few thousand to a part.
CREATE TABLE attachment_parts (
  attachment TEXT NOT NULL REFERENCES attachments ON DELETE CASCADE,
  part INTEGER NOT NULL,
  data TEXT NOT NULL,
  PRIMARY KEY (attachment, part)
);
