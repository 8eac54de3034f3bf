CREATE TABLE preferences (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

-- Ordered by number, never by time: a Pi's clock can jump by years.
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    options TEXT NOT NULL,
    status TEXT NOT NULL,
    winners TEXT,
    started_at TEXT NOT NULL,
    played_seconds REAL NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_status ON games (status);

-- The only link from a game to a child.
CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    pupil_id TEXT REFERENCES pupils (id) ON DELETE SET NULL,
    robot TEXT,
    PRIMARY KEY (game_id, seat)
) STRICT;
CREATE INDEX seats_by_pupil ON seats (pupil_id);

-- Each row holds the state that its move led to; version 0 is the start. Undo only marks rows.
CREATE TABLE moves (
    number INTEGER PRIMARY KEY,
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    source TEXT NOT NULL,
    kind TEXT NOT NULL,
    seat INTEGER,
    data TEXT NOT NULL,
    events TEXT NOT NULL,
    played_seconds REAL NOT NULL,
    made_at TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    snapshot_format INTEGER NOT NULL,
    snapshot TEXT NOT NULL
) STRICT;
CREATE INDEX moves_by_game ON moves (game_id, number);
CREATE UNIQUE INDEX standing_moves ON moves (game_id, version) WHERE NOT undone;

-- `read` and `truth` are sorted JSON lists. No row says whose roll it was.
CREATE TABLE readings (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    read TEXT NOT NULL,
    truth TEXT NOT NULL,
    asked INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    picture BLOB
) STRICT;
CREATE INDEX kept_pictures ON readings (number) WHERE picture IS NOT NULL;
