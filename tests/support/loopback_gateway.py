"""Discord's gateway over a real WebSocket: sessions, shards, heartbeats and resuming."""

import asyncio
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

import discord
import msgspec
from aiohttp import web
from simcord import intents
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT = 0, 1, 2, 6, 7
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11


class Connection:
    """A socket that synchronous code can write to, in order."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self._outbox = asyncio.Queue()

    def send(self, op, data=None, **header):
        self._outbox.put_nowait(msgspec.json.encode({"op": op, "d": data, **header}).decode())

    async def deliver(self):
        while True:
            await self.socket.send_str(await self._outbox.get())


@dataclass
class Session:
    shard: int
    shard_count: int
    intents: discord.Intents
    connection: Connection | None
    id: str = field(default_factory=lambda: uuid4().hex)
    sequence: int = 0
    recent: deque = field(default_factory=lambda: deque(maxlen=2000))

    def owns(self, guild_id):
        return (int(guild_id or 0) >> 22) % self.shard_count == self.shard

    def dispatch(self, event, payload):
        self.sequence += 1
        frozen = msgspec.Raw(msgspec.json.encode(payload))
        self.recent.append((self.sequence, event, frozen))
        if self.connection:
            self.connection.send(DISPATCH, frozen, t=event, s=self.sequence)


class Gateway:
    def __init__(self, backend, token, servers_without_bot):
        self.token = token
        self.sessions = {}
        self.identified = self.resumed = 0
        self.close_codes = []
        self.unavailable_guilds = set()
        self._backend = backend
        self._servers_without_bot = servers_without_bot
        self._refusal = None
        backend.subscribers.append(self._broadcast)

    def connected(self):
        """The shards that are listening now."""
        return {session.shard for session in self.sessions.values() if session.connection}

    def cut(self):
        """Break every connection without a word, as a network would."""
        for connection in self._detach():
            connection.transport.abort()

    def ask_to_reconnect(self):
        for connection in self._detach():
            connection.send(RECONNECT)

    def invalidate(self):
        """End every session, so that the bot has to identify again."""
        for connection in self._detach():
            connection.send(INVALID_SESSION, False)
        self.sessions.clear()

    @contextmanager
    def unavailable(self, guild_id):
        """Within the block a server is down: nobody can click there, though requests still work."""
        self.unavailable_guilds.add(guild_id)
        self._broadcast("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
        try:
            yield
        finally:
            self.unavailable_guilds.remove(guild_id)
            for session in self.sessions.values():
                if session.owns(guild_id):
                    self._announce(session, self._backend.guilds[guild_id])

    async def close(self, code):
        """Refuse the bot for good, as for a reset token. If it reconnects, it is refused again."""
        self._refusal = code
        for connection in self._detach():
            await connection.socket.close(code=code)

    async def handle(self, request):
        socket = web.WebSocketResponse(max_msg_size=0)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        delivery = asyncio.create_task(connection.deliver())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for message in socket:
                if self._refusal:
                    await socket.close(code=self._refusal)
                elif message.type is web.WSMsgType.TEXT:
                    self._receive(connection, message.json(), f"ws://{request.host}/gateway")
        finally:
            self.close_codes.append(socket.close_code)
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
            delivery.cancel()
            await asyncio.gather(delivery, return_exceptions=True)
        return socket

    def _detach(self):
        connections = [s.connection for s in self.sessions.values() if s.connection]
        for session in self.sessions.values():
            session.connection = None
        return connections

    def _receive(self, connection, message, url):
        if message["op"] == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif message["op"] == IDENTIFY:
            self._identify(connection, message["d"], url)
        elif message["op"] == RESUME:
            self._resume(connection, message["d"])

    def _identify(self, connection, data, url):
        assert data["token"] == self.token
        backend = self._backend
        session = Session(*data.get("shard", (0, 1)), discord.Intents(data["intents"]), connection)
        self.sessions = {k: s for k, s in self.sessions.items() if s.shard != session.shard}
        self.sessions[session.id] = session
        self.identified += 1
        joined = (g for g in backend.guilds.values() if g.id not in self._servers_without_bot)
        guilds = [guild for guild in joined if session.owns(guild.id)]
        ready = {
            "v": 10,
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": url,
            "shard": [session.shard, session.shard_count],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.id not in self.unavailable_guilds:
                self._announce(session, guild)

    def _announce(self, session, guild):
        payload = {**serializers.guild_create_payload(self._backend, guild), "unavailable": False}
        intents.prune_guild_create(payload, session.intents, self._backend.bot_user.id)
        session.dispatch("GUILD_CREATE", payload)

    def _resume(self, connection, data):
        session = self.sessions.get(data["session_id"])
        if not session or session.recent[0][0] > data["seq"] + 1:
            connection.send(INVALID_SESSION, False)
            return
        self.resumed += 1
        session.connection = connection
        for sequence, event, payload in session.recent:
            if sequence > data["seq"]:
                connection.send(DISPATCH, payload, t=event, s=sequence)
        session.dispatch("RESUMED", {})

    def _broadcast(self, event, payload):
        needed = intents.required_intent(event, payload)
        about_guild = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        guild_id = payload.get("id" if about_guild else "guild_id")
        if event != "INTERACTION_CREATE" and int(guild_id or 0) in self._servers_without_bot:
            return
        for session in self.sessions.values():
            if session.owns(guild_id) and (not needed or getattr(session.intents, needed)):
                session.dispatch(event, payload)
