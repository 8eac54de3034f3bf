"""What the display shows in front of the games: the teacher's errands, and sleep."""
