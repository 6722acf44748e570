"""Reads a file in a separate process, with limits on time and memory.

A thread that reads for seconds would take the interpreter's lock at every chance, and a busy event
loop would hardly move.
"""

import asyncio
import faulthandler
import os
import sys
from collections import defaultdict
from contextlib import suppress

import msgspec

from bot.background import traced
from bot.rosters.faults import Reason, Refused
from bot.rosters.limits import READING_BYTES, READING_SECONDS
from bot.rosters.reading.draft import Draft
from bot.rosters.reading.sources import read_file, unpacked_size

SMALL_TEXT, SMALL_WORKBOOK = 32 * 1024, 256 * 1024
Answer = Draft | tuple[Reason, int, str]


class Readers:
    """Reads files one at a time in each queue, which bounds memory.

    There are three queues: small texts, small workbooks, and large files of either kind.
    """

    def __init__(self) -> None:
        self._queues: defaultdict[object, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def read(self, filename: str, data: bytes, encoding: str | None = None) -> Draft:
        unpacked = await asyncio.to_thread(unpacked_size, data)
        is_small = len(data) <= SMALL_TEXT if unpacked is None else unpacked <= SMALL_WORKBOOK
        async with self._queues[(unpacked is None) if is_small else "large"]:
            answer = await _ask_a_process(msgspec.msgpack.encode((filename, data, encoding)))
        found: Answer = msgspec.msgpack.decode(answer, type=Answer)
        if not isinstance(found, Draft):
            raise Refused(*found)
        return found


async def _ask_a_process(question: bytes) -> bytes:
    reader = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        # Keep Ctrl-C from reaching the reader, because the bot ends the reader itself.
        start_new_session=True,
    )
    try:
        answer, _ = await asyncio.wait_for(reader.communicate(question), READING_SECONDS)
    except TimeoutError:
        raise Refused(Reason.TOO_SLOW) from None
    finally:
        with suppress(ProcessLookupError):
            reader.kill()
        await reader.wait()
    if reader.returncode:
        raise RuntimeError(f"the reader ended with status {reader.returncode}")
    return answer


def _answer(question: bytes) -> Answer:
    try:
        return read_file(*msgspec.msgpack.decode(question, type=tuple[str, bytes, str | None]))
    except MemoryError:
        return Reason.TOO_COMPLEX, 0, ""
    except Refused as refusal:
        return refusal.args


def _main() -> None:
    # Enforce the time limit here too, in case the bot is killed and cannot enforce it.
    faulthandler.dump_traceback_later(READING_SECONDS + 5, exit=True)
    if sys.platform != "win32":
        os.nice(5)  # answering a click comes first
    if sys.platform == "linux":  # Other systems have no such limit, or do not enforce it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (READING_BYTES, READING_BYTES))
    try:
        sys.stdout.buffer.write(msgspec.msgpack.encode(_answer(sys.stdin.buffer.read())))
    except Exception as bug:  # standard error is the bot's log
        sys.exit(f"Reading a file failed: {traced(bug)}")


if __name__ == "__main__":
    _main()
