"""One module for each source of frames."""
