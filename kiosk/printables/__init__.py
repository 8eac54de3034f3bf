"""What a teacher prints: the deck, the mat and the rule cards."""
