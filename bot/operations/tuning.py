"""The interpreter's settings, for a process in which any pause stops every table."""

import asyncio
import gc
import sys

SECONDS_BETWEEN_FULL_COLLECTIONS = 600
_NEVER = 2**31 - 1


def tune_for_latency() -> None:
    """Call this on the running event loop, before any table is loaded."""
    gc.freeze()  # the libraries' code, which is most of what a collection would walk
    # Young collections are kept small, and so short. A full one takes some tenths of a second
    # with a thousand tables, and Python would run one every few seconds, as it takes each
    # table's newest state for growth. Little is left for it but discord.py's own cycles.
    gc.set_threshold(700, 1, _NEVER)
    collect_every(SECONDS_BETWEEN_FULL_COLLECTIONS)
    # SQLite's thread needs the interpreter's lock back after every row. By default a busy event
    # loop would keep it waiting 5 ms each time, and every move in the commit with it.
    sys.setswitchinterval(0.0002)


def collect_every(seconds: float) -> None:
    def collect() -> None:
        gc.collect()
        collect_every(seconds)

    asyncio.get_running_loop().call_later(seconds, collect)
