"""A Discord on 127.0.0.1, for the real process: SimCord's backend behind HTTP and a WebSocket."""

import asyncio
import time
from collections import deque
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from io import BytesIO
from typing import NamedTuple

import discord
import msgspec
from aiohttp import web
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.demo.simcord_internals import quick_copying
from tests.support.loopback_gateway import Gateway

TOKEN = "MTIzNDU2Nzg5.loopback.not-a-real-token"
SLASH_COMMAND, COMPONENT = 2, 3

HANG_UP = object()
"""In place of a response: break the connection."""


class Request(NamedTuple):
    at: float
    method: str
    path: str
    body: object
    files: list

    @property
    def counts_globally(self):
        """Whether it counts toward Discord's limit of 50 requests a second."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


class Answer(NamedTuple):
    """An interaction's first response, and how long Discord waited for it."""

    body: dict
    seconds: float


class RealTime:
    def now(self):
        return datetime.now(UTC)


def respond(payload, status=200, **headers):
    # discord.py reads JSON only if the content type has no charset, and retries a 429 only
    # if it came through Discord's proxy.
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=msgspec.json.encode(payload), status=status, headers=headers)


def rate_limited(seconds, *, globally=False):
    return respond({"message": "Slow down", "retry_after": seconds, "global": globally}, 429)


def failure(status, code=0):
    return respond({"message": "Injected failure", "code": code}, status)


async def until(condition, seconds=30):
    """Wait for something that the bot's process will bring about, and give it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110 - another process has no Event
            await asyncio.sleep(0.005)
    return result


class Loopback:
    def __init__(self):
        self.backend = Backend(clock=RealTime())
        self.backend.transcript = self.backend.http_requests = deque(maxlen=0)
        self.gateway = Gateway(self.backend, TOKEN)
        self.port = None
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.requests = deque(maxlen=10_000)
        self.interfere = lambda request: None
        """Sees each request first. If it gives a response, Discord itself never sees it."""
        self._unanswered = {}

    @asynccontextmanager
    async def listening(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_route("*", "/api/v10/{path:.*}", self._handle)
        app.router.add_get("/gateway", self.gateway.handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
            self.port = runner.addresses[0][1]
            with quick_copying():  # any time spent here passes for the bot's
                yield self
        finally:
            await runner.cleanup()

    def new_channel(self, guild_id=None, *, shard=None, shard_count=1):
        """A text channel, by default in a new server."""
        backend = self.backend
        guild_id = (
            guild_id or backend.create_guild("Club", shard_id=shard, shard_count=shard_count).id
        )
        return backend.create_channel(guild_id, "cards")

    def new_member(self, channel, name):
        user = self.backend.make_user(name)
        self.backend.add_member(channel.guild_id, user.id)
        return user

    def messages(self, channel, user=None):
        """What a user sees, oldest first. With no user, what everyone sees."""
        stored = self.backend.messages[channel.id].values()
        return [message for message in stored if message.visible_to(user and user.id)]

    def slash(self, user, channel, name, /, **options):
        """Use a command. Gives a future of its `Answer`, or of None after three seconds."""
        first, *path = name.split()
        root = self.backend.find_command(first, channel.guild_id)
        leaf, nesting = interactions.walk_to_subcommand(root, path)
        types = {option["name"]: option["type"] for option in leaf.get("options", ())}
        given = [{"name": key, "type": types[key], "value": options[key]} for key in options]
        nested = interactions.nest_options(root, nesting, given)
        data = {"id": root["id"], "name": first, "type": 1, "options": nested}
        return self._interact(SLASH_COMMAND, user, channel, data)

    def click(self, user, message, custom_id, values=None):
        """Press a button or, with values, use a menu. Gives a future, as `slash` does."""
        data = {"custom_id": custom_id, "component_type": 2}
        if values:
            data |= {"component_type": 3, "values": values}
        channel = self.backend.get_channel(message.channel_id)
        return self._interact(COMPONENT, user, channel, data, message)

    def _interact(self, kind, user, channel, data, message=None):
        record, payload = interactions.base_payload(
            self.backend,
            type=kind,
            channel_id=channel.id,
            guild_id=channel.guild_id,
            user_id=user.id,
            data=data,
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        self._unanswered[record.id] = future, time.monotonic()
        loop.call_later(3, self._settle, record.id, None)
        self.backend.emit("INTERACTION_CREATE", payload)
        return future

    def _settle(self, interaction_id, body):
        future, sent = self._unanswered.pop(interaction_id, (None, None))
        if future and not future.done():
            future.set_result(body and Answer(body, time.monotonic() - sent))

    async def _handle(self, http):
        try:
            body, files = await _read(http)
        except (ConnectionError, ValueError):  # the sender was killed half-way through
            return failure(400)
        request = Request(time.monotonic(), http.method, f"/{http.match_info['path']}", body, files)
        self.requests.append(request)
        if request.counts_globally and http.headers.get("Authorization") != f"Bot {TOKEN}":
            return failure(401)
        response = self.interfere(request)
        if response is HANG_UP:
            http.transport.abort()
            return failure(500)
        if response is not None:
            return response
        return self.dispatch(request, wants_body="with_response" in http.query)

    def dispatch(self, request, *, wants_body=False):
        if request.path == "/gateway/bot":
            url = f"ws://127.0.0.1:{self.port}/gateway"
            return respond({"url": url, "shards": 1, "session_start_limit": self.logins})
        try:
            result = router.dispatch(
                self.backend, request.method, request.path, json=request.body, files=request.files
            )
        except BackendError as error:
            return respond(error.to_json(), error.status)
        if request.path.startswith("/interactions/"):
            self._settle(int(request.path.split("/")[2]), request.body)
            result = result if wants_body else None
        return web.Response(status=204) if result is None else respond(result)


async def _read(http):
    if http.content_type != "multipart/form-data":
        content = await http.read()
        return (msgspec.json.decode(content) if content else None), []
    body, files = None, []
    async for part in await http.multipart():
        content = await part.read()
        if part.filename:
            files.append(discord.File(BytesIO(content), part.filename))
        else:
            body = msgspec.json.decode(content)
    return body, files
