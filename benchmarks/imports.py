"""How long a birthday list takes to read, in each format and at each size.

    python -m benchmarks.imports

A reading runs from the file's bytes to the birthdays that the preview shows. Times are the
median of several runs in CPU seconds, so a busy machine changes them little. The exit status
is 1 if 2,000 rows take a second, or if a row costs twice as much at 10,000 rows as at 1,000.

Then files at the limits go to the real reading process, under its memory cap. The status is also 1
if that process ever holds 200 MB, or refuses an ordinary file. This part needs Linux.
"""

import io
import json
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta

import msgspec
import openpyxl

from bot.rosters.limits import FILE_BYTES, FILE_ROWS
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file
from tests.support.birthdays import sharing_strings, with_members

SIZES = (1_000, 2_000, 5_000, 10_000)
RUNS = 3

Characters = list[tuple[str, date]]


def characters(count: int) -> Characters:
    return [(f"推し キャラ{n}号", date(1980, 1, 1) + timedelta(n)) for n in range(count)]


def table(rows: Characters) -> bytes:
    lines = [f"{n},作品{n % 40},{name},{day:%Y/%m/%d},158cm" for n, (name, day) in enumerate(rows)]
    return "\r\n".join(["番号,作品名,名前,誕生日,身長", *lines]).encode("cp932")


def text(rows: Characters) -> bytes:
    return "\n".join(f"・{name}　{day.month}月{day.day}日" for name, day in rows).encode()


def workbook(rows: Characters) -> bytes:
    book = openpyxl.Workbook()
    book.active.append(["No.", "Series", "Name", "Birthday", "Height"])
    for n, (name, day) in enumerate(rows):
        book.active.append([n, f"Series {n % 40}", name, day, 158])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def calendar(rows: Characters) -> bytes:
    events = "".join(
        f"BEGIN:VEVENT\r\nUID:{n}\r\nDTSTART;VALUE=DATE:{day:%Y%m%d}\r\nRRULE:FREQ=YEARLY\r\n"
        f"SUMMARY:{name}の誕生日\r\nEND:VEVENT\r\n"
        for n, (name, day) in enumerate(rows)
    )
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{events}END:VCALENDAR\r\n".encode()


def profiles(rows: Characters) -> bytes:
    records = (
        f"名前：{name}\n身長：158cm\n誕生日：{day.month}月{day.day}日\n" for name, day in rows
    )
    return "\n".join(records).encode()


def objects(rows: Characters) -> bytes:
    people = [{"name": name, "birthday": {"month": d.month, "day": d.day}} for name, d in rows]
    return json.dumps(people, ensure_ascii=False).encode()


def blocks(rows: Characters) -> bytes:
    records = (f"- name: {name}\n  height: 158\n  birthday: {day}\n" for name, day in rows)
    return "".join(records).encode()


def contacts(rows: Characters) -> bytes:
    return "".join(
        f"BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{name}\r\nTEL:0\r\nBDAY:{day}\r\nEND:VCARD\r\n"
        for name, day in rows
    ).encode()


FORMATS: dict[str, Callable[[Characters], bytes]] = {
    "csv": table,
    "txt": text,
    "xlsx": workbook,
    "ics": calendar,
    "md": profiles,
    "yml": blocks,
    "vcf": contacts,
    "json": objects,
}
READ_AND_REPORT = """
import runpy, sys
runpy.run_module("bot.rosters.reading.worker", run_name="__main__")
print(next(line for line in open("/proc/self/status") if "VmHWM" in line), file=sys.stderr)
"""


def extremes() -> Iterator[tuple[str, str, bytes]]:
    long = [f"{n}{'🍄字' * 16_000}" for n in range(60)]
    shared = sharing_strings([long[0], "8/31"], [[0, 1]] * 9000)
    yield "9,000 rows that share one 32,000-character string", "xlsx", shared
    rows = [[*((row + n) % 60 for n in range(59)), 60] for row in range(FILE_ROWS)]
    yield "10,000 rows of 60 such strings", "xlsx", sharing_strings([*long, "8/31"], rows)
    styles = b"<styleSheet>" + b"<a/>" * 4_000_000 + b"</styleSheet>"
    yield "16 MB of styles", "xlsx", with_members(workbook([]), {"xl/styles.xml": styles})
    yield "10,000 rows of 96 columns", "csv", (b"a," * 95 + b"8/31\n") * FILE_ROWS
    yield "One line of 2 MB", "txt", b"a," * (FILE_BYTES // 2)
    yield "A million empty lines", "txt", b"\r\n" * (FILE_BYTES // 2)
    keys = [{f"k{n % 250}": "a", "birthday": "8/31"} for n in range(FILE_ROWS)]
    yield "10,000 objects with 250 different keys", "json", json.dumps(keys).encode()
    doubling = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    bomb = f"a0: &a0 [x, x]\n{doubling}".encode()
    yield "YAML aliases that double 40 times", "yml", bomb
    yield "The same, padded to 2 MB", "yml", bomb.ljust(FILE_BYTES, b"#")
    yield "YAML nested 500,000 deep", "yml", b"{a: " * 500_000
    yield "A YAML list of a million values", "yml", b"[" + b"a," * (FILE_BYTES // 2 - 1) + b"]"
    fields = "".join(f"  k{n}: a\n" for n in range(19))
    yield "10,000 YAML records of 20 fields", "yml", f"- born: 8/31\n{fields}".encode() * FILE_ROWS
    photo = b"BEGIN:VCARD\nFN:A\nBDAY:--0831\nPHOTO;BASE64:" + (b" " + b"A" * 74 + b"\n") * 27_000
    yield "A contact with a photo of 2 MB", "vcf", photo


def in_the_reader(about: str, suffix: str, data: bytes) -> tuple[float, bool]:
    """The process's peak in megabytes, and whether it read the file."""
    question, started = msgspec.msgpack.encode((f"list.{suffix}", data, None)), time.monotonic()
    command = [sys.executable, "-c", READ_AND_REPORT]
    ran = subprocess.run(command, input=question, capture_output=True, check=True)
    seconds, peak = time.monotonic() - started, int(ran.stderr.split()[-2]) / 1024
    answer = msgspec.msgpack.decode(ran.stdout)
    verdict = answer[0] if isinstance(answer, list) else "read"
    print(f"{about} ({len(data) // 1024:,} KB): {verdict}, {peak:.0f} MB, {seconds:.1f} s")
    return peak, verdict == "read"


def seconds(suffix: str, size: int) -> float:
    rows = characters(size)
    data = FORMATS[suffix](rows)
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        birthdays = outcome(read_file(f"list.{suffix}", data)).birthdays
        times.append(time.process_time() - started)
    read = [(birthday.name, birthday.month, birthday.day) for birthday in birthdays]
    if read != [(name, day.month, day.day) for name, day in rows]:
        sys.exit(f"The {suffix} file of {size} rows was misread.")
    return statistics.median(times)


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("format", *(f"{size:>9,}" for size in SIZES))
    within_targets = True
    for suffix in FORMATS:
        taken = {size: seconds(suffix, size) for size in SIZES}
        print(f"{suffix:6}", *(f"{taken[size]:7.2f} s" for size in SIZES), flush=True)
        within_targets &= taken[2_000] < 1 and taken[10_000] < 20 * taken[1_000]
    print()
    for suffix, write in FORMATS.items():
        peak, is_read = in_the_reader(
            f"10,000 rows as {suffix}", suffix, write(characters(FILE_ROWS))
        )
        within_targets &= is_read and peak < 200
    for case in extremes():
        within_targets &= in_the_reader(*case)[0] < 200
    return 0 if within_targets else 1


if __name__ == "__main__":
    sys.exit(main())
