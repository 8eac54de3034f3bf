"""What the display offers at each moment. Templates supply the words and the pictures."""
