-- The teacher's own. A `preset_id` elsewhere names one of these or a built-in one.
CREATE TABLE presets (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT,
    options TEXT NOT NULL
) STRICT;

-- One row: the usual rules, and the class whose names the display offers (all, if none).
CREATE TABLE station_plan (
    preset_id TEXT,
    class_id TEXT REFERENCES classes (id) ON DELETE SET NULL
) STRICT;
INSERT INTO station_plan VALUES (NULL, NULL);

-- Listed this way round so that a new game starts out allowed.
CREATE TABLE barred_games (
    game TEXT PRIMARY KEY
) STRICT;

-- The rotation. A turn is for whoever is in its group by then or, with none, its `turn_pupils`.
CREATE TABLE turns (
    id TEXT PRIMARY KEY,
    position INTEGER NOT NULL,
    group_id TEXT REFERENCES groups (id) ON DELETE CASCADE,
    game TEXT NOT NULL,
    preset_id TEXT,
    minutes INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE turn_pupils (
    turn_id TEXT NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    pupil_id TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    PRIMARY KEY (turn_id, pupil_id)
) STRICT;
CREATE INDEX turn_pupils_by_pupil ON turn_pupils (pupil_id);
