"""Pools of worker processes that never outlive the process that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any


class WorkerPool(ProcessPoolExecutor):
    def __init__(self, workers: int) -> None:
        # A forked worker would inherit the event loop, the database's thread and their locks.
        super().__init__(workers, multiprocessing.get_context("spawn"), _start_worker)
        self._workers: set[BaseProcess] = set()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        others = multiprocessing.active_children()
        future = super().submit(job, *args, **kwargs)  # this may start a worker
        self._workers |= set(multiprocessing.active_children()).difference(others)
        return future

    def end(self) -> None:
        """Kill the workers, because a plain shutdown would wait for their jobs to finish."""
        for worker in self._workers:
            worker.kill()
        self.shutdown()


def _start_worker() -> None:
    # Ctrl-C reaches the whole process group, and only the parent should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)  # answering a click comes before thinking
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """If the parent is killed, nothing tells the worker to stop, and it would wait for ever."""
    parent = multiprocessing.parent_process()
    assert parent, "this runs in a worker"
    parent.join()
    os._exit(1)
