CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

ALTER TABLE pupils ADD COLUMN class_id TEXT REFERENCES classes (id);
-- The id that the school's own system gave the child, if an imported file had one.
ALTER TABLE pupils ADD COLUMN school_id TEXT;
ALTER TABLE pupils ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
-- The start of `name`. Where it is missing, the first word is taken.
ALTER TABLE pupils ADD COLUMN given_name TEXT;
-- For the display: the given name, and as much more as tells classmates apart.
ALTER TABLE pupils ADD COLUMN short_name TEXT;
-- A digest of the name as it was last imported, so that a renamed child is not imported twice.
ALTER TABLE pupils ADD COLUMN listed_as TEXT;
CREATE INDEX pupils_by_class ON pupils (class_id);

CREATE TABLE groups (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes (id) ON DELETE CASCADE,
    name TEXT NOT NULL
) STRICT;

CREATE TABLE group_members (
    group_id TEXT NOT NULL REFERENCES groups (id) ON DELETE CASCADE,
    pupil_id TEXT NOT NULL REFERENCES pupils (id) ON DELETE CASCADE,
    PRIMARY KEY (group_id, pupil_id)
) STRICT;
CREATE INDEX group_members_by_pupil ON group_members (pupil_id);
