-- Who had a seat before the teacher swapped its player. A move was made by the former player
-- with the lowest `until_move` that is at least its number, or else by the player in `seats`.
CREATE TABLE former_seats (
    game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    until_move INTEGER NOT NULL,
    pupil_id TEXT REFERENCES pupils (id) ON DELETE SET NULL,
    robot TEXT,
    PRIMARY KEY (game_id, seat, until_move)
) STRICT;
CREATE INDEX former_seats_by_pupil ON former_seats (pupil_id);
