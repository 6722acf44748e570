"""What Discord refuses, or does only once, where SimCord lets everything through."""

import time

import msgspec
from simcord.enums import ChannelType

from tests.support.loopback_http import failure

PAYLOAD_BYTES = 8000
NONCE_SECONDS = 120
"""Discord's documentation says "the past few minutes"."""


class Rules:
    def __init__(self, backend, counts):
        self._backend = backend
        self._counts = counts
        self._posts = {}

    def refusal(self, request):
        backend, kind = self._backend, request.parts[0]
        if kind not in ("interactions", "webhooks", "channels"):
            return None
        if len(msgspec.json.encode(request.body)) > PAYLOAD_BYTES:
            self._counts["oversized payloads"] += 1
            return failure(500, 0, "Internal Server Error")
        if kind == "channels":
            channel = backend.channels.get(int(request.parts[1]))
            private = channel and channel.type == ChannelType.PRIVATE_THREAD
            if private and backend.bot_user.id not in channel.thread_members:
                return failure(403, 50001, "Missing Access")
        elif request.is_follow_up and (interaction := request.interaction(backend)):
            original = interaction.message_id
            if original and original not in backend.messages.get(interaction.channel_id, ()):
                self._counts["follow-ups of a deleted message"] += 1
                return failure(404, 10008, "Unknown Message")
        return None

    def once(self, request, perform):
        """Perform a request, unless it repeats a post's enforced nonce: then give that post."""
        posts = request.method == "POST" and request.parts[::2] == ["channels", "messages"]
        if not (posts and request.body.get("enforce_nonce") and "nonce" in request.body):
            return perform()
        nonce, now = str(request.body["nonce"]), time.monotonic()
        expires, message = self._posts.get(nonce, (now, None))
        if expires > now:
            self._counts["posts deduplicated by nonce"] += 1
        else:
            message = {**perform(), "nonce": request.body["nonce"]}
            self._posts[nonce] = now + NONCE_SECONDS, message
        return message
