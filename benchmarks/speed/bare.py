"""The yardstick: a discord.py bot that makes Kinotoyon's requests, with payloads fixed beforehand.

It has no rules, no database and no screens to build.
"""

import asyncio
import io
import json
import os
import random
import sys
from collections import deque
from pathlib import Path

import discord
import uvloop


class Fixed(discord.ui.LayoutView):
    def __init__(self, components):
        super().__init__(timeout=None)
        self._components = components
        self.stop()

    def has_components_v2(self):
        return True

    def to_components(self):
        return self._components


class Step:
    def __init__(self, method, private, per_click, components, picture_size):
        self.method, self.private, self.per_click = method, private, per_click
        self.view = Fixed(components)
        self.picture = bytes(picture_size)
        self.owed = 0


class Bare(discord.Client):
    def __init__(self, recipe):
        intents = discord.Intents(guilds=True, guild_messages=True)
        super().__init__(intents=intents, max_messages=None)
        self._recipe = recipe
        self._tables = {}
        self._sent = deque()

    async def setup_hook(self):
        steps = [Step(*step) for step in self._recipe]
        self._answer = next(step for step in steps if step.method == "answer")
        self._deferred = sum(step.per_click for step in steps if step.method == "defer")
        self._steps = [step for step in steps if step.method in ("PATCH", "POST", "DELETE")]

    async def on_interaction(self, click):
        if (
            not click.message.flags.ephemeral
        ):  # before the timing: a token for the table, and a hand
            self._tables[click.channel_id] = click
            await click.response.defer()
            await click.followup.send(view=self._answer.view, ephemeral=True)
            return
        if random.random() < self._deferred:
            await click.response.defer()
        else:
            await click.response.edit_message(view=self._answer.view)
        for step in self._steps:
            step.owed += step.per_click
            while step.owed >= 1:
                step.owed -= 1
                await self._make(step, click)

    async def _make(self, step, click):
        files = [discord.File(io.BytesIO(step.picture), "round.png")] if step.picture else []
        if step.method == "PATCH":
            token = click if step.private else self._tables[click.channel_id]
            await token.edit_original_response(view=step.view, attachments=files)
        elif step.method == "POST":
            options = {"files": files} if files else {}
            send = click.followup.send(view=step.view, ephemeral=step.private, wait=True, **options)
            self._sent.append(await send)
        elif self._sent:
            await self._sent.popleft().delete()


if __name__ == "__main__":
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # as `kinotoyon run` has it
    Bare(json.loads(Path(sys.argv[1]).read_text())).run(os.environ["DISCORD_TOKEN"], log_level=30)
