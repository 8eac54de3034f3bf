"""Looking after what is stored: backups, erasing and retention."""
