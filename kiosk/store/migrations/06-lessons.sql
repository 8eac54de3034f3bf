ALTER TABLE games ADD COLUMN first_seat INTEGER;

-- Children of a planned group who were not there when its game began.
CREATE TABLE latecomers (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    pupil_id TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    arrived INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, place)
) STRICT;
CREATE INDEX latecomers_by_pupil ON latecomers (pupil_id);

CREATE TABLE supports (
    pupil_id TEXT PRIMARY KEY REFERENCES pupils (id) ON DELETE CASCADE,
    spare_tries INTEGER NOT NULL,
    early_hints INTEGER NOT NULL,
    counters INTEGER NOT NULL,
    longer_claims INTEGER NOT NULL,
    language TEXT
) STRICT;
