-- For Firecrawl's change tracking: the markdown that a user last got for a URL. A tag keeps a history of its own.
CREATE TABLE tracked_pages (
  user TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  tag TEXT NOT NULL,
  url TEXT NOT NULL,
  scraped_at INTEGER NOT NULL,
  markdown,
  UNIQUE (user, tag, url)
);
