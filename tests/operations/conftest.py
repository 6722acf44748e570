import asyncio
import gc
import logging
import sys
from typing import NamedTuple

import pytest

from bot.cli import main
from bot.settings import Settings
from tests.support.databases import postgres_url  # noqa: F401 - a fixture
from tests.support.loopback import Loopback
from tests.support.loopback_launcher import point_at_loopback


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def sentence(self):
        """All that a failed command said, which must be one line."""
        assert (self.status, self.out, self.err.count("\n")) == (1, "", 1), self
        return self.err


@pytest.fixture
async def loopback(monkeypatch):
    """A loopback Discord, at which this process's discord.py is pointed too."""
    async with Loopback().listening() as listening:
        point_at_loopback(listening.port, monkeypatch.setattr)
        yield listening


@pytest.fixture
def kinotoyon(loopback, tmp_path, monkeypatch, capsys, caplog):
    """Run a command line in this process, in an empty folder, against the loopback Discord."""
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    for logger in ("bot", "discord.gateway"):
        caplog.set_level(logging.INFO, logger)  # so that their levels are put back afterwards

    async def run(*arguments, **settings):
        with monkeypatch.context() as patch:
            for name, value in settings.items():
                patch.setenv(name.upper(), str(value))
            try:
                status = await asyncio.to_thread(main, [str(part) for part in arguments])
            except SystemExit as stop:
                status = stop.code
        return Result(status, *capsys.readouterr())

    # `kinotoyon run` tunes the interpreter for latency, which would slow every later test.
    threshold, switch_interval = gc.get_threshold(), sys.getswitchinterval()
    yield run
    gc.set_threshold(*threshold)
    sys.setswitchinterval(switch_interval)
