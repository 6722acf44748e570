"""Pools of worker processes that never outlive the process that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor


def new_pool(workers: int) -> ProcessPoolExecutor:
    # A forked worker would inherit the event loop, the database's thread and their locks.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)


def end_pool(pool: ProcessPoolExecutor) -> None:
    """End a pool at once: a plain shutdown would wait for work that nobody wants any more."""
    for process in multiprocessing.active_children():  # a process has one pool at a time
        process.kill()
    pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group: the parent acts
    if sys.platform != "win32":
        os.nice(5)  # answering a click comes before thinking
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """After a kill -9 nobody tells a worker to stop, and it would wait for work for ever."""
    parent = multiprocessing.parent_process()
    assert parent, "this runs in a worker"
    parent.join()
    os._exit(1)
