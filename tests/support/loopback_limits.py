"""Discord's rate limits, which every route describes in its headers.

Only the global one is documented. The rest are as bots report them, except that the windows of
`emojis` and `other` are simply long, because Discord may give any route a long one.
"""

import time
from datetime import datetime, timedelta

from tests.support.loopback_http import bucket_headers, rate_limited

TOO_MANY_EDITS = 30046


class Limit:
    """So many requests for each key, in a window that opens with the first of them."""

    def __init__(self, name, requests, seconds):
        self.name, self.requests, self.seconds = name, requests, seconds
        self._windows = {}

    def spend(self, key):
        """Count a request. Gives the seconds to wait if it is one too many, and the headers."""
        now = time.monotonic()
        closes, used = self._windows.get(key, (now, 0))
        if closes <= now:
            closes, used = now + self.seconds, 0
        self._windows[key] = closes, used + 1
        headers = bucket_headers(
            self.name, self.requests, max(0, self.requests - used - 1), closes - now
        )
        return (float(headers["X-RateLimit-Reset-After"]) if used >= self.requests else 0), headers

    def end_windows(self):
        self._windows.clear()


class RateLimits:
    def __init__(self, backend):
        self.overall = Limit("global", 50, 1)
        self.token = Limit("token", 5, 2)
        self.follow_ups = Limit("follow-ups", 30, 60)
        self.channel = {m: Limit(f"channel-{m}", 5, 5) for m in ("GET", "POST", "PATCH", "DELETE")}
        self.new_threads = Limit("new-threads", 50, 300)
        self.emojis = Limit("emojis", 50, 3600)
        self.command_syncs = Limit("command-syncs", 2, 60)
        self.callback = Limit("callback", 5, 2)
        self.other = Limit("other", 1000, 60)
        self.old_edits = Limit("old-edits", 3, 60)
        self._backend = backend

    def check(self, request):
        """Gives a 429 or None, and the headers for any other response."""
        if request.counts_globally and (wait := self.overall.spend(None)[0]):
            return rate_limited(wait, globally=True), {}
        limit, key = self._bucket(request)
        wait, headers = limit.spend(key)
        if wait:
            return rate_limited(wait, bucket=headers), headers
        interaction = request.interaction(self._backend)
        if not (interaction or request.parts[0] == "channels"):
            return None, headers
        channel_id = interaction.channel_id if interaction else int(request.parts[1])
        # No header warns of these two limits before their 429.
        if request.is_follow_up and (wait := self.follow_ups.spend(channel_id)[0]):
            return rate_limited(wait, scope="shared", bucket=headers), headers
        old = request.method == "PATCH" and self._old_message(request, channel_id, interaction)
        if old and (wait := self.old_edits.spend(old.id)[0]):
            return rate_limited(wait, scope="shared", bucket=headers, code=TOO_MANY_EDITS), headers
        return None, headers

    def _bucket(self, request):
        """A request's limit, and the channel, server or token for which it is counted."""
        match request.method, request.parts:
            case _, ["webhooks", _, token, *_]:
                return self.token, token
            case _, ["interactions", _, token, *_]:
                return self.callback, token
            case "POST", ["channels", channel, *_, "threads"]:  # with or without a message
                return self.new_threads, channel
            case method, ["channels", channel, *_] if method in self.channel:
                return self.channel[method], channel
            case (("POST" | "DELETE"), ["applications", _, "emojis", *_]):
                return self.emojis, None
            case "PUT", ["applications", _, "commands"]:
                return self.command_syncs, None
            case _, ["channels" | "guilds", major, *_]:
                return self.other, major
        return self.other, None

    def _old_message(self, request, channel_id, interaction):
        last = request.parts[-1]
        message_id = int(last) if last.isdigit() else interaction and interaction.message_id
        message = self._backend.messages.get(channel_id, {}).get(message_id)
        hour_ago = self._backend.clock.now() - timedelta(hours=1)
        return message if message and datetime.fromisoformat(message.timestamp) < hour_ago else None
