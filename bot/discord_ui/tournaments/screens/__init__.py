"""What players see of a tournament. Each screen is a pure function."""
