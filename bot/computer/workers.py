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
        future = super().submit(job, *args, **kwargs)  # which starts a worker if it needs one
        self._workers |= set(multiprocessing.active_children()).difference(others)
        return future

    def end(self) -> None:
        """A plain shutdown would wait for work that nobody wants any more."""
        for worker in self._workers:
            worker.kill()
        self.shutdown()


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
