"""Review and Try again."""
