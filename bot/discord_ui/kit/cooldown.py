"""How soon a user may repeat something costly."""

from datetime import datetime, timedelta

import discord

from bot.discord_ui.kit.reply import Problem, Reply
from bot.discord_ui.kit.text import countdown


class Cooldown:
    def __init__(self, length: timedelta) -> None:
        self._length = length
        self._ends: dict[int, datetime] = {}

    def check(self, reply: Reply) -> None:
        now, _ = discord.utils.utcnow(), reply.language
        self._ends = {user_id: end for user_id, end in self._ends.items() if end > now}
        if end := self._ends.get(reply.user_id):
            raise Problem(_("You have just done that. Try again {when}.", when=countdown(end)))

    def start(self, reply: Reply) -> None:
        self._ends[reply.user_id] = discord.utils.utcnow() + self._length

    def cancel(self, reply: Reply) -> None:
        self._ends.pop(reply.user_id, None)
