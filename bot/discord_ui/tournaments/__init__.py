"""`/tournament`: its commands, its live message and the threads of its tables."""
