"""Makes the invented data that a release leaves for later ones to open."""
