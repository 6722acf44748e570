"""The home screen: `/help`, the welcome, the answer to a mention, and Ping me for games."""
