"""Requests to the loopback Discord, and the forms that its responses take."""

import math
import time
from io import BytesIO
from typing import NamedTuple

import discord
import msgspec
from aiohttp import web

HANG_UP = object()
"""In place of a response: break the connection."""


class Unanswered(NamedTuple):
    """In place of a response: say nothing, however long the bot waits."""

    applied_after: float | None = None
    """Seconds until the request takes effect all the same, if it ever does."""


class Request(NamedTuple):
    at: float
    method: str
    path: str
    body: object
    files: list

    @property
    def parts(self):
        return self.path.split("/")[1:]

    @property
    def counts_globally(self):
        """Whether it counts toward Discord's limit of 50 requests a second."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    @property
    def is_follow_up(self):
        return self.method == "POST" and self.path.startswith("/webhooks/")

    def interaction(self, backend):
        """The interaction whose token it uses, if any."""
        token = None if self.counts_globally else self.parts[2]
        return backend.interactions.get(backend.interaction_tokens.get(token))


def respond(payload, status=200, **headers):
    # discord.py reads JSON only if the content type has no charset, and retries a 429 only
    # if it came through Discord's proxy.
    headers |= {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=msgspec.json.encode(payload), status=status, headers=headers)


def failure(status, code=0, message="Injected failure"):
    return respond({"message": message, "code": code}, status)


def bucket_headers(name, limit, remaining, seconds):
    return {
        "X-RateLimit-Bucket": name,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset": f"{time.time() + seconds:.3f}",
        "X-RateLimit-Reset-After": f"{math.ceil(seconds * 1000) / 1000:.3f}",
    }


def rate_limited(seconds, *, globally=False, scope="user", bucket=None, code=None):
    """A 429. `bucket` is the route's headers, by default those of one that has just run out.

    With a shared scope, they name the route's bucket but give the wait of the limit that was hit.
    """
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": globally}
    if globally:
        scope, headers = "global", {"X-RateLimit-Global": "true"}
    else:
        headers = bucket or bucket_headers("injected", 5, 0, seconds)
    if scope == "shared":
        kept = (headers[f"X-RateLimit-{name}"] for name in ("Bucket", "Limit", "Remaining"))
        headers = bucket_headers(*kept, seconds)
    headers = {**headers, "Retry-After": str(math.ceil(seconds)), "X-RateLimit-Scope": scope}
    return respond(body | ({"code": code} if code else {}), 429, **headers)


def banned(seconds):
    """Cloudflare's own 429, which has not been through Discord's proxy."""
    page = "<!DOCTYPE html><title>Access denied | Cloudflare</title><h1>Error 1015</h1>"
    headers = {"Retry-After": str(math.ceil(seconds))}
    return web.Response(text=page, status=429, content_type="text/html", headers=headers)


async def read_body(http):
    """A request's JSON and its files."""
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
