"""Lets one process at a time use a SQLite file. Two processes would both run every open table."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from fasteners import InterProcessLock

from bot.storage.address import Address, SqliteFile
from bot.storage.errors import InUse, StorageError, storage_errors


class _Lock:
    """A file lock with one handle, shared by all of its holders in this process.

    The operating system locks for the whole process, and unlocks when any handle on the file
    closes.
    """

    def __init__(self, path: Path) -> None:
        self._file = InterProcessLock(f"{path}.lock")
        self._holders = 0

    def acquire(self) -> None:
        if not self._holders and not self._file.acquire(blocking=False):
            raise InUse
        self._holders += 1

    def release(self) -> None:
        self._holders -= 1
        if not self._holders:
            self._file.release()


_locks: WeakValueDictionary[Path, _Lock] = WeakValueDictionary()


@contextmanager
def exclusively(address: Address) -> Iterator[None]:
    """Keep other processes off a SQLite file. The lock ends with this process, however it ends."""
    with ExitStack() as held:
        if isinstance(address, SqliteFile):
            if address.path.is_dir():
                raise StorageError("it is a folder, so add a file name to the URL")
            if not address.path.parent.is_dir():
                raise StorageError("its folder does not exist, so create it or correct the URL")
            lock = _locks.setdefault(address.path, _Lock(address.path))
            with storage_errors():
                lock.acquire()
            held.callback(lock.release)
        yield
