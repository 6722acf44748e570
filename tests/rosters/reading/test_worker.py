import asyncio
import signal
import subprocess
import sys
from datetime import date

import pytest

from bot.rosters.faults import Reason, Refused
from bot.rosters.reading import worker
from bot.rosters.reading.sources import read_file
from bot.rosters.reading.worker import SMALL_TEXT, read_in_worker
from tests.support.birthdays import workbook

LONG_TABLE = "".join(f"ミク{n},Miku {n},{n % 12 + 1}/{n % 31 + 1}\n" for n in range(1000))
FILES = {
    "長い --list.csv": LONG_TABLE.encode("cp932"),
    "list.xlsx": workbook(a=[["Miku", date(2007, 8, 31)], ["Rin", 2.1]], notes=[["Read me"]]),
}


@pytest.mark.parametrize("filename", FILES)
async def test_another_process_reads_a_file_just_as_this_one_would(filename):
    assert await read_in_worker(filename, FILES[filename]) == read_file(filename, FILES[filename])


async def test_its_refusal_keeps_the_reason():
    with pytest.raises(Refused) as refusal:
        await read_in_worker("list.csv", b"A,1/2\n" * 20_000)
    assert refusal.value.reason is Reason.TOO_MANY_ROWS


async def test_only_a_large_file_or_a_workbook_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(worker, "READING_SECONDS", 0)
    assert len(FILES["list.xlsx"]) < SMALL_TEXT < len(FILES["長い --list.csv"])
    for filename, data in FILES.items():
        with pytest.raises(Refused) as refusal:
            await read_in_worker(filename, data)
        assert refusal.value.reason is Reason.TOO_SLOW
    assert (await read_in_worker("list.txt", b"Miku 8/31")).sheets


async def test_a_reading_that_is_given_up_ends_its_process(monkeypatch):
    start, started = asyncio.create_subprocess_exec, asyncio.get_running_loop().create_future()

    async def noting(*arguments, **options):
        started.set_result(await start(*arguments, **options))
        return started.result()

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    reading = asyncio.create_task(read_in_worker("list.xlsx", FILES["list.xlsx"]))
    reader = await started
    reading.cancel()
    await asyncio.wait([reading])
    assert reader.returncode == -signal.SIGKILL


def test_the_reader_loads_neither_discord_nor_the_database():
    loaded = "{'discord', 'sqlalchemy'} & set(sys.modules)"
    script = f"import sys, bot.rosters.reading.worker; print({loaded})"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert ran.stdout.strip() == b"set()"
