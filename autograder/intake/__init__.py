"""Finding whose files are whose in whatever the instructor downloaded."""
