"""Reads a class list, as schools' systems export it or a teacher types it, into names and ids."""
