"""The rate limits whose windows last for minutes, such as the one on new threads.

discord.py cannot be left to handle them. By default, the request that empties a bucket sleeps
until the window ends, although it has succeeded. With `max_ratelimit_timeout`, every request in a
long window is refused, however many are left. So such buckets are hidden from discord.py, which
then sends their requests one at a time, and this module remembers which of them are empty.
"""

import re
from time import monotonic
from typing import NamedTuple

import aiohttp

LONG_WINDOW = 10
"""Seconds. A bucket that has ever reported more is handled here, even near its window's end."""

_BUCKET, _REMAINING = "X-RateLimit-Bucket", "X-RateLimit-Remaining"
_RESET_AFTER = "X-RateLimit-Reset-After"
_MAJOR = re.compile(r"/(?:channels|guilds)/(\d+)|/(?:webhooks|interactions)/(\d+/[^/]+)")
_ID = re.compile(r"/\d+(?=/|$)")


class _Key(NamedTuple):
    name: str
    """One exact request, a route, or Discord's name for a bucket that several routes share."""
    major: str
    """The channel, server or token. Discord counts the requests of each one separately."""


class LongLimits:
    def __init__(self) -> None:
        self._long_buckets: set[str] = set()
        self._bucket_of_route: dict[str, str] = {}
        self._refused_until: dict[_Key, float] = {}

    def wait(self, method: str, path: str) -> float:
        """Seconds for which Discord is known to refuse this request, or else 0."""
        if not self._refused_until:
            return 0
        now, route = monotonic(), _route(method, path)
        self._refused_until = {key: end for key, end in self._refused_until.items() if end > now}
        bucket = route._replace(name=self._bucket_of_route.get(route.name, route.name))
        keys = _exact(method, path), bucket
        return max(self._refused_until.get(key, now) for key in keys) - now

    def note_answer(self, method: str, path: str, response: aiohttp.ClientResponse) -> None:
        """If the response describes a long bucket, note its state and hide it from discord.py.

        Never pass a 429. Its headers can give the route's bucket the window of another limit.
        """
        headers = response.headers
        name, seconds = headers.get(_BUCKET), float(headers.get(_RESET_AFTER, 0))
        if not (seconds > LONG_WINDOW or name in self._long_buckets):
            return
        key = _route(method, path)
        if name:
            self._long_buckets.add(name)
            self._bucket_of_route[key.name] = name
            key = key._replace(name=name)
        if headers.get(_REMAINING) == "0":
            self._refused_until[key] = monotonic() + seconds
        _remove_header(response, _REMAINING)

    def note_refusal(self, method: str, path: str, seconds: float) -> None:
        """Note a 429. The limit may be on one message, so only the same request is held back."""
        if seconds > LONG_WINDOW:
            self._refused_until[_exact(method, path)] = monotonic() + seconds


def _exact(method: str, path: str) -> _Key:
    return _Key(f"{method} {path}", "")


def _route(method: str, path: str) -> _Key:
    found = _MAJOR.search(path)
    major = (found[1] or found[2]) if found else ""
    template = path.replace(major, "0") if major else path
    return _Key(f"{method} {_ID.sub('/id', template)}", major)


def _remove_header(response: aiohttp.ClientResponse, name: str) -> None:
    """discord.py ignores a bucket whose response does not say how many requests remain.

    Neither library has a public way to do this. tests/operations/test_long_rate_limits.py fails
    if aiohttp stops keeping a response's headers in this private cache.
    """
    headers = response.headers.copy()
    headers.popall(name, None)
    response._cache["headers"] = headers
