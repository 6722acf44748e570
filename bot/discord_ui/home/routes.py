"""The `custom_id`s of the buttons that stay within the home screen."""

from bot.discord_ui.kit.router import Route

HOME: Route[()] = Route("home")
PLAY: Route[()] = Route("home.play")
COMMANDS: Route[()] = Route("home.commands")
SWITCH: Route[int] = Route("home.switch", int)
"""Like `PING_ME`, but it is on a private home screen, which it redraws."""
