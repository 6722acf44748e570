"""What each game gives the Discord layer. No other package here asks which game it is."""
