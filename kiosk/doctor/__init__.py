"""Examines each part of the station, and says what to do about one that is not fine."""
