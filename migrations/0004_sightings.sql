-- What a project's alerts must remember between runs. It outlives the runs, which retention deletes.
CREATE TABLE watches (
  project TEXT PRIMARY KEY,
  troubles TEXT NOT NULL DEFAULT '[]',
  reviewed_at INTEGER NOT NULL DEFAULT 0,
  latest TEXT
) WITHOUT ROWID;

-- Each URL as it was last seen, a few thousand to a row. A run writes a new set, which replaces the old with its verdict.
CREATE TABLE sightings (
  project TEXT NOT NULL,
  run TEXT NOT NULL,
  part INTEGER NOT NULL,
  data TEXT NOT NULL,
  PRIMARY KEY (project, run, part)
);

-- Why a run that has results was not compared.
ALTER TABLE runs ADD COLUMN trouble TEXT;

-- A failure that has been reported is not reported again. Its cause is that of the run which raised the newest alert.
INSERT INTO watches (project, troubles)
SELECT p.id, json_array(coalesce(
  (SELECT c.reason ->> 'code' FROM alerts a LEFT JOIN crawls c ON c.id = a.run
    WHERE a.project = p.id ORDER BY a.no DESC LIMIT 1),
  'unreachable'))
FROM projects p WHERE p.failing;
