CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL             -- JSON
);

CREATE TABLE visits (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    token_hash TEXT UNIQUE,
    recruiter_id TEXT UNIQUE,
    pilot INTEGER NOT NULL,
    phase TEXT NOT NULL,
    letters TEXT NOT NULL DEFAULT '',   -- the order, such as 'BA'
    category TEXT NOT NULL DEFAULT '',
    started REAL NOT NULL,              -- this and all times: seconds since 1970, UTC
    phase_started REAL NOT NULL,
    active_until REAL NOT NULL,
    timed_out INTEGER NOT NULL DEFAULT 0,
    exclusion TEXT NOT NULL DEFAULT '', -- the organiser's reason
    completion_code TEXT UNIQUE
);

CREATE TABLE answers (
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    question TEXT NOT NULL,
    position INTEGER NOT NULL,      -- 1 or 2 if asked per version, else 0
    value TEXT NOT NULL,            -- JSON
    PRIMARY KEY (visit, question, position)
);

CREATE TABLE matches (
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    position INTEGER NOT NULL,      -- 0 is practice
    version TEXT NOT NULL,
    code TEXT NOT NULL UNIQUE,      -- what a build posts its events with
    seed INTEGER NOT NULL,
    run TEXT,                       -- the latest start's name
    started REAL,
    restarts INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    round_trip_ms REAL,
    totals TEXT NOT NULL DEFAULT '{}',
    event_count INTEGER NOT NULL DEFAULT 0,
    event_bytes INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (visit, position)
);

-- Every upload that has been stored, so that a repeat is not stored again.
CREATE TABLE uploads (
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    stream TEXT NOT NULL,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (visit, stream, number)
) WITHOUT ROWID;

CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    position INTEGER NOT NULL,
    superseded INTEGER NOT NULL DEFAULT 0,  -- the match began again after this
    time REAL NOT NULL,                     -- seconds into the match
    type TEXT NOT NULL,
    details TEXT NOT NULL                   -- JSON
);
CREATE INDEX events_by_match ON events (visit, position, superseded, type);

-- A built-in game's match, a second or two at a time. Both blobs are JSON under zlib.
CREATE TABLE recordings (
    id INTEGER PRIMARY KEY,
    visit INTEGER NOT NULL REFERENCES visits ON DELETE CASCADE,
    position INTEGER NOT NULL,
    play_log BLOB NOT NULL,
    frames BLOB NOT NULL
);
CREATE INDEX recordings_by_match ON recordings (visit, position);
