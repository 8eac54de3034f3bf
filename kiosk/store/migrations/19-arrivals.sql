-- On a hub: when another station's game first came, by the hub's own clock.
ALTER TABLE games ADD COLUMN arrived_at TEXT;
