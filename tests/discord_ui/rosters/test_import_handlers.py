import asyncio
import errno
from datetime import date

import pytest
from sqlalchemy import func, select

from bot import backoff
from bot.rosters.limits import FILE_BYTES, LIST_SIZE
from bot.rosters.previews import KEPT_EACH, LIFETIME
from bot.storage.models.birthdays import ImportPreview
from tests.support.birthdays import Fan, calendar, characters, message_of, workbook
from tests.support.clicks import forge_click, send_click
from tests.support.databases import before_each_statement
from tests.support.server import buttons, labels, menus, text

MIKU = ("Miku", 8, 31)


async def waiting(server):
    async with server.client.database.read() as session:
        return await session.scalar(select(func.count(ImportPreview.id)))


async def test_a_paste_is_previewed_and_added_only_on_import(server):
    aoi = Fan(server)
    form = await aoi.click(await aoi.run("list"), "Add birthdays")
    lines = "1. Miku 2007/8/31\n2. Len 2/30\n3. 12月27日 Rin"
    preview = await aoi.member.submit_modal(form, {"lines": lines})
    assert preview.ephemeral
    assert menus(preview) == []
    assert "I read 2 birthdays\n**Miku** · August 31\n**Rin** · December 27" in text(preview)
    assert "Line 2 · Len: February has no day 30." in text(preview)
    assert await aoi.stored() == []
    assert "Added 2 birthdays" in text(await aoi.click(preview, "Import"))
    assert (await aoi.stored(), await waiting(server)) == ([MIKU, ("Rin", 12, 27)], 0)


async def test_cancel_adds_nothing_and_keeps_nothing(server):
    aoi = Fan(server)
    await aoi.click(await aoi.paste("Miku 8/31"), "Cancel")
    assert (await aoi.stored(), await waiting(server)) == ([], 0)


async def test_the_same_birthday_in_any_format_is_added_once(server):
    aoi = Fan(server)
    await aoi.click(await aoi.send(workbook(a=[["Miku", date(2007, 8, 31)]]), "a.XLSX"), "Import")
    again = await aoi.send(calendar("SUMMARY:Miku's birthday|DTSTART:20240831"), "a.ics")
    assert "Already on your list: 1. New: 0." in text(again)
    assert labels(again, enabled=True) == ["Cancel"]
    assert await aoi.stored() == [MIKU]


async def test_unclear_columns_are_asked_about_in_turn(server):
    aoi = Fan(server)
    asked = await aoi.send("ミク,Miku,1/22,8/31\nリン,Rin,3/24,12/27".encode("cp932"))
    assert menus(asked)[0]["options"][1]["description"] == "Miku / Rin"
    asked = await aoi.choose(asked, "Miku")
    assert "Which of these are the birthdays?" in text(asked)
    await aoi.click(await aoi.choose(asked, "August 31"), "Import")
    assert await aoi.stored() == [MIKU, ("Rin", 12, 27)]


async def test_the_assumed_order_is_stated_and_can_be_changed(server):
    aoi = Fan(server)
    preview = await aoi.send(b"A,2/3\nB,4/5")
    assert "I assumed month/day" in text(preview)
    await aoi.click(await aoi.click(preview, "Read as day/month"), "Import")
    assert await aoi.stored() == [("A", 3, 2), ("B", 5, 4)]


async def test_every_skipped_row_can_be_paged_to(server):
    aoi = Fan(server)
    preview = await aoi.send(b"Name,Birthday\nMiku,8/31\n" + b"Nobody,\n" * 9)
    assert "Skipped: 9" in text(preview)
    assert "Row 11 · Nobody: There is no date." in text(await aoi.click(preview, "›"))


async def test_files_past_the_limits_are_refused_by_name(server):
    aoi = Fan(server)
    assert "2 MB" in text(await aoi.send(bytes(FILE_BYTES + 1)))
    assert "CSV, TSV, Excel (.xlsx)" in text(await aoi.send(b"%PDF", "list.pdf"))
    assert "10,000 rows" in text(await aoi.send(b"A,1/2\n" * 20_000))


async def test_an_import_that_does_not_fit_adds_nothing(server):
    aoi = Fan(server)
    fitted = await aoi.paste("Miku 8/31\nRin 12/27")
    await aoi.keeps(characters(LIST_SIZE - 1))
    assert "up to 2,000" in text(await aoi.click(fitted, "Import"))
    too_late = await aoi.paste("Miku 8/31\nRin 12/27")
    assert "room for 1 more" in text(too_late)
    assert labels(too_late, enabled=True) == ["Cancel"]
    assert len(await aoi.stored()) == LIST_SIZE - 1


async def test_a_preview_outlives_a_restart(server):
    aoi = Fan(server)
    preview = await aoi.paste("Miku 8/31")
    await server.restart(down_for=60)
    await aoi.click(preview, "Import")
    assert await aoi.stored() == [MIKU]


async def test_a_preview_expires_and_is_erased(server):
    aoi = Fan(server)
    preview = await aoi.paste("Miku 8/31")
    await server.restart()
    await server.env.advance_time(LIFETIME.total_seconds() + 5)
    assert await waiting(server) == 0
    assert "has expired" in text(await aoi.click(preview, "Import"))


async def test_only_a_users_newest_previews_are_kept_and_clearing_erases_them(server):
    aoi, ren = Fan(server), Fan(server, "Ren")
    await aoi.keeps(characters(1))
    for fan in [ren] + [aoi] * (KEPT_EACH + 1):
        await fan.paste("Miku 8/31")
    assert await waiting(server) == KEPT_EACH + 1
    await aoi.click(await aoi.run("clear"), "Clear my list")
    assert await waiting(server) == 1


async def test_a_preview_is_its_owners_alone_and_imports_once(server):
    aoi, ren = Fan(server), Fan(server, "Ren")
    preview = await aoi.paste("Miku 8/31")
    importing, cancelling = (button["custom_id"] for button in buttons(preview))
    for custom_id in (importing, cancelling):
        forge_click(server.env, ren.member, message_of(preview), custom_id)
        await server.env.settle()
    for _ in range(2):
        send_click(server.env, aoi.member, message_of(preview), importing)
    await server.env.settle()
    assert (await aoi.stored(), await ren.stored()) == ([MIKU], [])


@pytest.mark.parametrize("statement", ["SELECT", "DELETE"])
async def test_expired_previews_are_erased_once_a_failing_database_is_back(server, statement):
    await Fan(server).paste("Miku 8/31")

    def fail(sql):
        if sql.startswith(statement) and "import_previews" in sql:
            raise OSError(errno.EIO, "broken")

    with before_each_statement(fail):
        await server.wait(LIFETIME.total_seconds() + 200)
    assert await waiting(server) == 1
    await server.wait(backoff.LONGEST + 1)
    assert await waiting(server) == 0


async def choose_in(fan, shown, number, label):
    menu = menus(shown)[number]
    value = next(choice["value"] for choice in menu["options"] if choice["label"] == label)
    return await fan.member.select(message_of(shown), [value], custom_id=menu["custom_id"])


def chosen(shown):
    return [one["label"] for menu in menus(shown) for one in menu["options"] if one.get("default")]


async def test_the_preview_offers_both_columns_to_change_and_keeps_the_order(server):
    aoi = Fan(server)
    preview = await aoi.send(b"Stage Name,Full Name,Debut,Birthday\nPim,Varro Pimela,1/2,3/4")
    assert chosen(preview) == ["Stage Name", "Birthday"]
    preview = await aoi.click(await choose_in(aoi, preview, 1, "Debut"), "Read as day/month")
    await server.restart()
    preview = await choose_in(aoi, preview, 0, "Full Name")
    assert chosen(preview) == ["Full Name", "Debut"]
    await aoi.click(preview, "Import")
    assert await aoi.stored() == [("Varro Pimela", 2, 1)]


async def test_each_sheets_columns_can_be_changed(server):
    aoi, header = Fan(server), ["Name", "Nickname", "Birthday"]
    data = workbook(a=[header, ["Miku", "M", "8/31"]], b=[header, ["Kagamine", "Rin", "12/27"]])
    preview = await choose_in(aoi, await aoi.send(data, "a.xlsx"), 0, "Sheet: b")
    await aoi.click(await choose_in(aoi, preview, 1, "Nickname"), "Import")
    assert await aoi.stored() == [MIKU, ("Rin", 12, 27)]


@pytest.mark.parametrize(("lines", "style"), [("A 1/2\nB 1/2\nC 1/2", 2), ("A 1/2\nB 3/4", 3)])
async def test_a_doubtful_preview_says_so_first_and_its_import_is_not_green(server, lines, style):
    preview = await Fan(server).paste(lines)
    assert text(preview).startswith("### ⚠️ Check this") == (style == 2)
    assert [button["style"] for button in buttons(preview) if button["label"] == "Import"] == [
        style
    ]


async def test_doubted_names_are_explained_and_can_still_be_imported(server):
    aoi = Fan(server)
    preview = await aoi.paste("Paris 2/17\nSydney 3/4\nChad 25/11")
    assert "These look like places, not names: Paris, Sydney, Chad" in text(preview)
    assert "is read that way (line 3)." in text(preview)
    assert [button["style"] for button in buttons(preview) if button["label"] == "Import"] == [2]
    assert "Added 3" in text(await aoi.click(preview, "Import"))


async def test_dates_with_no_names_get_one_message_and_no_import(server):
    preview = await Fan(server).paste("Our big days\n3/14\n11/25\n7/2")
    assert text(preview).startswith("### I found 3 dates but no names\nEach row needs")
    assert (text(preview).count("###"), labels(preview)) == (1, ["Cancel"])


async def test_garbled_names_are_doubted_and_can_be_read_in_another_encoding(server):
    aoi, file = Fan(server), ("list.csv", "Чебурашка,8/20".encode("cp1251"))
    assert "send the file again with `encoding`" in text(await aoi.run("import", file=file))
    preview = await aoi.run("import", file=file, encoding="cp1251")
    assert "**Чебурашка**" in text(preview)
    assert "read as Windows-1251" in text(preview)


async def test_a_user_has_one_file_read_at_a_time(server, monkeypatch):
    start, aoi, ren = asyncio.create_subprocess_exec, Fan(server), Fan(server, "Ren")

    async def slowly(*arguments, **options):
        await asyncio.sleep(60)
        return await start(*arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "create_subprocess_exec", slowly)
        await aoi.send(workbook(a=[["Miku", "8/31"]]), "a.xlsx")
    assert "still reading" in text(await aoi.send(b"Rin,12/27"))
    assert "I read 1" in text(await ren.send(b"Rin,12/27"))
    await server.wait(61)
    assert "I read 1" in text(await aoi.send(b"Rin,12/27"))


async def test_a_syntax_error_is_named_with_its_line(server):
    refused = await Fan(server).send(b'{"Miku": "8/31",\n"Rin": "12/27",\n}', "list.json")
    assert "Line 2 has a syntax error: a comma after the last item." in text(refused)
