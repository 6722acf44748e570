"""Small files of birthdays, what the importer makes of them, and a fan who keeps a list."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl

from bot.rosters import lists
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file, read_paste
from bot.rules.contract import Birthday
from bot.rules.toyon.spelling import DATES
from tests.support.server import menus


def workbook(**sheets):
    """An xlsx file from lists of rows. A cell may be a (value, number format) pair."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                value, shown_as = value if isinstance(value, tuple) else (value, None)
                cell = sheet.cell(number, column, value)
                cell.number_format = shown_as or cell.number_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def with_members(data, members):
    """A workbook with some of its archive's members replaced."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as original, ZipFile(file, "w", ZIP_DEFLATED) as changed:
        for name in dict.fromkeys([*original.namelist(), *members]):
            changed.writestr(name, members.get(name) or original.read(name))
    return file.getvalue()


def sharing_strings(strings, rows):
    """A workbook that stores each string once, as Excel does. `rows` holds indexes into them."""
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    cells = ("".join(f'<c t="s"><v>{index}</v></c>' for index in row) for row in rows)
    body = "".join(f"<row>{row}</row>" for row in cells)
    texts = "".join(f"<si><t>{text}</t></si>" for text in strings)
    data = workbook(list=[])
    types = ZipFile(io.BytesIO(data)).read("[Content_Types].xml").decode()
    part = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/>'
    members = {
        "[Content_Types].xml": types.replace("</Types>", f"{part}</Types>"),
        "xl/sharedStrings.xml": f"<sst {space}>{texts}</sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet {space}><sheetData>{body}</sheetData></worksheet>",
    }
    return with_members(data, members)


def calendar(*events, head=""):
    """An iCalendar file. Each event is its properties, with a bar between them."""
    body = "".join(f"BEGIN:VEVENT|{event}|END:VEVENT|" for event in events)
    return f"BEGIN:VCALENDAR|VERSION:2.0|{head}|{body}END:VCALENDAR|".replace("|", "\r\n").encode()


def from_file(data, filename="list.csv"):
    draft = read_file(filename, data.encode() if isinstance(data, str) else data)
    assert draft.question is None
    return outcome(draft)


def from_paste(text):
    draft = read_paste(text)
    assert draft.question is None
    return outcome(draft)


def found(result):
    return [(birthday.name, birthday.month, birthday.day) for birthday in result.birthdays]


def skipped(result):
    return [(row.row, row.fault.flaw) for row in result.skipped]


def remarks(result):
    return [note.remark for note in result.notes]


def characters(count, name="c{}"):
    return [Birthday(name.format(n), *DATES[n % len(DATES)]) for n in range(count)]


class Fan:
    """A member who keeps a list through `/toyon roster`."""

    def __init__(self, server, name="Aoi", **options):
        self.server = server
        self.member = server.member(name, **options)

    async def run(self, command, **options):
        result = await self.member.slash(self.server.channel, f"toyon roster {command}", **options)
        assert self.server.env.errors == []
        return result

    async def paste(self, lines):
        return await self.member.submit_modal(await self.run("paste"), {"lines": lines})

    async def send(self, data, filename="list.csv"):
        return await self.run("import", file=(filename, data))

    async def click(self, shown, label):
        return await self.member.click(message_of(shown), label=label)

    async def choose(self, shown, *labels):
        values = {choice["label"]: choice["value"] for choice in menus(shown)[0]["options"]}
        return await self.member.select(message_of(shown), [values[label] for label in labels])

    async def keeps(self, birthdays):
        async with self.server.client.database.write() as session:
            await lists.add(session, self.member.id, birthdays)

    async def stored(self):
        async with self.server.client.database.read() as session:
            entries = await lists.entries(session, self.member.id)
        return [(entry.name, entry.month, entry.day) for entry in entries]


def message_of(result):
    return result.followups[-1] if result.followups else result.response
