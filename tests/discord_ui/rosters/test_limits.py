"""Every screen fits Discord's limits, in both languages, with the worst that a user can enter."""

from dataclasses import replace

import pytest
from msgspec import structs

from bot.discord_ui.kit.screen import Button, Menu
from bot.discord_ui.rosters import routes
from bot.discord_ui.rosters.entry_text import spelled
from bot.discord_ui.rosters.explanations import explain_fault, explain_refusal
from bot.discord_ui.rosters.finder_screens import MOST_AT_ONCE, finder_screen, swap_screen
from bot.discord_ui.rosters.list_screens import list_screen, removed_screen
from bot.discord_ui.rosters.preview_screens import preview_screen, question_screen
from bot.discord_ui.rosters.routes import Purpose
from bot.discord_ui.rosters.search_handlers import as_query
from bot.discord_ui.rosters.sharing import share_screen
from bot.discord_ui.rosters.themes import screens as theme_screens
from bot.discord_ui.rosters.themes.access import Contents
from bot.discord_ui.rosters.undoing import Lineup
from bot.league.themes import Theme
from bot.locales import language
from bot.rosters.dates import unreadable, written
from bot.rosters.faults import Fault, Flaw, Reason
from bot.rosters.limits import NAME_LENGTH
from bot.rosters.lists import Entry
from bot.rosters.previews import ForTheme
from bot.rosters.reading.columns import MOST_DATES, MOST_NAMES
from bot.rosters.reading.draft import (
    ColumnKind,
    ColumnQuestion,
    DateColumn,
    Draft,
    DraftSheet,
    NameColumn,
    Note,
    Remark,
    Unit,
)
from bot.rosters.reading.outcome import outcome
from bot.rosters.reading.sources import read_file
from bot.rules.toyon.spelling import DATES
from tests.support.limits import WORST_CHARACTERS, assert_fits

MOST_SPELLED = max(DATES, key=lambda date: len(spelled(Entry(1, "", *date, in_play=True)).encode()))


def entries(name, month=10, day=10):
    return [Entry(10**9 + n, name, month, day, in_play=n < 15) for n in range(2000)]


def worst_draft(name):
    names = NameColumn(name, tuple(f"{name[3:]}{n}" for n in range(200)))
    dates = DateColumn(name, (written("05/09/11"), unreadable(Flaw.TWO_DATES)) * 100)
    notes = tuple(Note(remark, f"{n}{name}") for remark in Remark for n in range(9))
    rows = tuple(range(10**6, 10**6 + 200))
    return Draft(
        tuple(
            DraftSheet(Unit.EVENT, rows, (names,), (dates,), notes, f"{n}{name}") for n in range(30)
        )
    )


def screens(character, _):
    name, query = character * NAME_LENGTH, as_query(character * 100)
    for date in (10, 10), MOST_SPELLED:
        listed = entries(name, *date)
        yield list_screen(listed, {(name, *date): 99_999}, 0, _)
        yield share_screen(2**63, listed[:15], 2**62, _, in_server=True)
        yield swap_screen(listed[-MOST_AT_ONCE:], listed[:15], 179, query, _, Lineup.of(listed))
        for purpose in Purpose:
            yield finder_screen(listed, purpose, 170, query, _)
    undo, draft = Button(_("Undo removal"), routes.PUT_BACK(10**8, 99, 2**62)), worst_draft(name)
    yield preview_screen(2**62, draft, outcome(draft), listed, 50, _)
    first = replace(draft.sheets[0], chosen_names=0, chosen_dates=0)
    first = replace(first, names=first.names * MOST_NAMES, dates=first.dates * MOST_DATES)
    widest = replace(draft, sheets=(first, *draft.sheets))
    yield preview_screen(2**62, widest, outcome(widest), listed, 50, _)
    theme = Theme(10**8, character * 40, 2000, 1)
    into = ForTheme(1, theme.name, theme.id, replaces=True)
    yield preview_screen(2**62, widest, outcome(widest), listed, 50, _, theme=into)
    yield theme_screens.list_screen([structs.replace(theme, id=n) for n in range(1, 52)], 1, 0, _)
    news = theme_screens.removed_news([listed[0].birthday], _)
    yield theme_screens.theme_screen(Contents(theme, listed, name, True, True), 50, news, _, undo)
    yield theme_screens.sources_screen(theme.name, 2000, True, _)
    yield removed_screen(listed[:MOST_AT_ONCE], listed[-MOST_AT_ONCE:], 2000, undo, _)
    yield finder_screen(listed, Purpose.PICK, 0, "", _, Lineup.of(listed), listed[:15])
    wide = read_file("a.csv", ("".join(f"x{n}{name}," for n in range(40)) + "8/31").encode())
    yield question_screen(2**62, wide, wide.question, _)
    headed = replace(draft.sheets[0], names=draft.sheets[0].names * MOST_NAMES)
    yield question_screen(2**62, Draft((headed,)), ColumnQuestion(0, ColumnKind.NAMES), _)


@pytest.mark.parametrize("character", WORST_CHARACTERS)
@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_screen_fits(code, character):
    for shown in screens(character, language(code)):
        assert_fits(shown)
        for choice in choices(shown):
            assert len(choice.label) <= 100 >= len(choice.description or "")


def choices(shown):
    return [one for block in shown.blocks if isinstance(block, Menu) for one in block.choices]


@pytest.mark.parametrize("purpose", Purpose)
@pytest.mark.parametrize("name", ["惣流・アスカ・ラングレー", "Edward Wong Hau Pepelu Tivrusky IV"])
def test_ordinary_long_names_are_offered_whole(purpose, name):
    shown = finder_screen(entries(name), purpose, 70, "", language("ja"))
    assert {choice.label for choice in choices(shown)} == {name}


@pytest.mark.parametrize("code", ["en", "ja"])
def test_every_refusal_has_words_of_its_own(code):
    _ = language(code)
    numbers = {Flaw.NO_SUCH_MONTH: (13,), Flaw.NO_SUCH_DAY: (2, 30), Flaw.AMBIGUOUS: (1, 11, 11, 1)}
    texts = {explain_fault(Fault(flaw, numbers.get(flaw, ())), _) for flaw in Flaw}
    texts |= {explain_refusal(reason, _) for reason in Reason}
    assert len(texts) == len(Flaw) + len(Reason)
