"""The operation deck: its cards, the rows that they make, and the search for rows."""
