"""What the messages of all tables share."""

from dataclasses import dataclass, field
from functools import cached_property

import discord

from bot.background import Background
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.table.publisher.budget import Budget
from bot.discord_ui.table.publisher.lane import Lane
from bot.discord_ui.table.publisher.turnstile import Turnstile
from bot.discord_ui.table.screens.players import voice_for
from bot.discord_ui.table.voice import Voice
from bot.locales import Language
from bot.storage.database import Database
from bot.tables.club import Club
from bot.tables.view import TableView


@dataclass(frozen=True)
class Studio:
    client: discord.Client
    club: Club
    database: Database
    emojis: Emojis
    budget: Budget
    background: Background = field(default_factory=Background)

    @cached_property
    def _turnstile(self) -> Turnstile:
        return Turnstile(self.background)

    def lane(self, name: str) -> Lane:
        return Lane(self.background, self._turnstile, name)

    def voice(self, view: TableView, _: Language) -> Voice:
        return voice_for(view, _, self.emojis, discord.utils.utcnow())
