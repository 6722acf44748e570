"""Each game's texts and buttons. No other package of `discord_ui` asks which game is played."""
