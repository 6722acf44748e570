"""What Discord's errors mean."""

import logging

import aiohttp
import discord

from bot import metrics

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
ALREADY_ACKNOWLEDGED = 40060
INVALID_PAYLOAD = 50035
DEAD_TOKEN = (10015, 10062, 50027)
ARCHIVED_THREAD = 50083
LOCKED_THREAD = 160005
TOO_MANY_ACTIVE_THREADS = 160006
NAME_BLOCKED_BY_AUTOMOD = 200001
NOT_EDITABLE = (UNKNOWN_MESSAGE, 30046, ARCHIVED_THREAD)
"""The message is deleted, edited too often for its age, or in an archived thread. Post anew."""
NO_FOLLOW_UP = (UNKNOWN_MESSAGE, 40094, INVALID_PAYLOAD)
"""The token has sent too many follow-ups, or the message that they would reply to has gone."""

NO_ANSWER = (aiohttp.ClientError, OSError)
"""A time-out or a broken connection. The request may take effect all the same, and at any time."""
FAILURES = (discord.HTTPException, discord.RateLimited, *NO_ANSWER)


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def shuts_out(error: discord.HTTPException) -> bool:
    """Whether the bot has no access (50001) or permission (50013), or the thread is locked."""
    return error.status == 403 or error.code == LOCKED_THREAD


def may_pass(error: BaseException) -> bool:
    """Whether the same request could succeed later."""
    return not isinstance(error, discord.HTTPException) or error.status >= 429


def may_land_late(error: BaseException) -> bool:
    """Whether a request was given up on, by the bot or by Discord's proxy, rather than refused."""
    return isinstance(error, NO_ANSWER) or getattr(error, "status", None) == 504


def count(error: BaseException) -> None:
    known = isinstance(error, discord.HTTPException) and (error.code or error.status)
    other = 429 if isinstance(error, discord.RateLimited) else "network"
    metrics.DISCORD_ERRORS.labels(code=known or other).inc()


def report(error: BaseException, doing: str) -> None:
    """Count and log a failure.

    A refused payload is logged as a bug, unless the cause is a reply to a deleted message.
    """
    count(error)
    if code_of(error) == INVALID_PAYLOAD and "message_reference" not in str(error):
        log.error("Could not %s because of a bug: %s", doing, brief(error))
    else:
        log.warning("Could not %s: %s", doing, brief(error))


def brief(error: BaseException) -> str:
    """Describe an error for the log. A connection error's text is left out: it can hold a token."""
    return type(error).__name__ if isinstance(error, NO_ANSWER) else str(error)
