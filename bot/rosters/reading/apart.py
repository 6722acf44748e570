"""Reading a file without holding up the tables.

A thread that reads for seconds would take the interpreter's lock at every chance, and a busy
event loop would hardly move. So all but small texts are read by a process that runs this module.
"""

import asyncio
import os
import subprocess
import sys

import msgspec

from bot.background import traced
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import READING_SECONDS
from bot.rosters.reading.draft import Draft
from bot.rosters.reading.sources import is_workbook, read_file

SMALL_TEXT = 16 * 1024
"""Bytes that take less time to read than a process takes to start."""


async def read_apart(filename: str, data: bytes) -> Draft:
    is_small = len(data) <= SMALL_TEXT and not is_workbook(data)
    return await asyncio.to_thread(read_file if is_small else _read_in_a_process, filename, data)


def _read_in_a_process(filename: str, data: bytes) -> Draft:
    try:
        reader = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=msgspec.msgpack.encode((filename, data)),
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            stdout=subprocess.PIPE,
            timeout=READING_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Refused(Reason.TOO_SLOW) from None
    found: Draft | Reason = msgspec.msgpack.decode(reader.stdout, type=Draft | Reason)
    if isinstance(found, Reason):
        raise Refused(found)
    return found


def _answer() -> Draft | Reason:
    if sys.platform != "win32":
        os.nice(5)  # answering a click comes first
    filename, data = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[str, bytes])
    try:
        return read_file(filename, data)
    except Refused as refusal:
        return refusal.reason
    except Exception as bug:  # standard error is the bot's log
        sys.exit(f"Reading a file failed: {traced(bug)}")


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.msgpack.encode(_answer()))
