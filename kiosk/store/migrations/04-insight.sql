-- What the reports rest on. All of it is derived from `moves`, and the triggers keep it true.

-- Storing a move only notes it here. It is read later, outside the game's transaction.
CREATE TABLE unread_moves (
    move INTEGER PRIMARY KEY REFERENCES moves (number) ON DELETE CASCADE
) STRICT;
INSERT INTO unread_moves SELECT number FROM moves WHERE NOT undone AND events != '[]';

-- What a pupil did in a move that stands: `kind` is right, wrong, hinted, passed or rolled.
-- `allowed` and `chosen` are operations, and are empty unless the pupil had a free choice.
CREATE TABLE acts (
    pupil_id TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    move INTEGER NOT NULL REFERENCES moves (number) ON DELETE CASCADE,
    event INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    kind TEXT NOT NULL,
    attempt INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    dice TEXT NOT NULL,
    allowed TEXT NOT NULL,
    chosen TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (pupil_id, move, event)
) STRICT, WITHOUT ROWID;
CREATE INDEX acts_by_move ON acts (move);
CREATE INDEX acts_by_time ON acts (made_at, kind, attempt, hints);

-- The statements of an answer. One `counts` if it is a first try and the pupil's own.
CREATE TABLE steps (
    pupil_id TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    move INTEGER NOT NULL,
    event INTEGER NOT NULL,
    place INTEGER NOT NULL,
    made_at TEXT NOT NULL,
    counts INTEGER NOT NULL,
    calculation TEXT NOT NULL,
    said TEXT NOT NULL,
    makes TEXT NOT NULL,
    operation TEXT NOT NULL,
    fact TEXT NOT NULL,
    standard TEXT NOT NULL,
    could_show TEXT NOT NULL,
    shows TEXT NOT NULL,
    PRIMARY KEY (pupil_id, move, event, place),
    FOREIGN KEY (pupil_id, move, event) REFERENCES acts ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- JSON that is worked out from a pupil's acts and kept until they change. The stamp changes with
-- them, so that work begun before a change is not kept after it.
CREATE TABLE profiles (
    pupil_id TEXT PRIMARY KEY REFERENCES pupils (id) ON DELETE CASCADE,
    stamp INTEGER NOT NULL,
    needs TEXT,
    figures TEXT
) STRICT;

CREATE TRIGGER note_new_move AFTER INSERT ON moves WHEN NOT NEW.undone AND NEW.events != '[]'
BEGIN
    INSERT OR IGNORE INTO unread_moves VALUES (NEW.number);
END;

CREATE TRIGGER forget_undone_move AFTER UPDATE OF undone ON moves WHEN NEW.undone
BEGIN
    DELETE FROM unread_moves WHERE move = NEW.number;
    DELETE FROM acts WHERE move = NEW.number;
END;

CREATE TRIGGER outdate_profile_on_insert AFTER INSERT ON acts
BEGIN
    INSERT INTO profiles (pupil_id, stamp) VALUES (NEW.pupil_id, random())
    ON CONFLICT DO UPDATE SET stamp = random(), needs = NULL, figures = NULL;
END;

CREATE TRIGGER outdate_profile_on_delete AFTER DELETE ON acts
BEGIN
    UPDATE profiles SET stamp = random(), needs = NULL, figures = NULL
    WHERE pupil_id = OLD.pupil_id;
END;
