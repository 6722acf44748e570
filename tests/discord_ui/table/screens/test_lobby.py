from dataclasses import replace

import pytest

from bot.discord_ui.kit.screen import Menu
from bot.discord_ui.table.screens.options import options
from bot.league.themes import FIGURES
from bot.locales import language
from bot.tables.terms import Clock
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import NAMES, enabled, lobby_for, public_screen, words


def test_the_lobby_has_five_buttons_and_no_menu():
    shown = public_screen(replace(lobby_for("toyon", ["Aoi", None]), themes=(FIGURES,)))
    assert enabled(shown) == ["Join", "Leave", "Start", "Options", "Rules"]
    assert not any(isinstance(block, Menu) for block in shown.blocks)


def test_options_offer_each_person_only_what_they_may_use():
    table = replace(lobby_for("toyon", ["Aoi", "Ben", None]), themes=(FIGURES,))
    host, guest, onlooker = (options(view(table), user, language("en")) for user in (1, 2, 9))
    terms = ["House rules", "Make it casual", "Add computer", "Remove computer"]
    assert enabled(host) == [*terms, "Call players", "My birthdays"]
    assert enabled(guest) == enabled(onlooker) == ["My birthdays"]
    menus = [sum(isinstance(b, Menu) for b in shown.blocks) for shown in (host, guest, onlooker)]
    assert menus == [2, 0, 0]


def test_a_lobby_hints_at_calling_only_while_it_is_short_of_people_and_has_its_call():
    short = lobby_for("toyon", ["Aoi", None, None, None])
    lobbies = short, replace(short, has_called=True), lobby_for("toyon", NAMES[:4])
    assert ["📣" in words(public_screen(one)) for one in lobbies] == [True, False, False]


@pytest.mark.parametrize(
    ("names", "days"), [(["Aoi"], 12), (["Aoi", "Ben", "Chika"], 12), (["Aoi", "Ben", None], 8)]
)
def test_a_slow_match_is_measured_in_days_of_peoples_turns(names, days):
    table = lobby_for("kinotake", names)
    slow = replace(table, terms=replace(table.terms, clock=Clock.SLOW))
    assert f"About {days} days, at 2 hours a turn" in words(public_screen(slow))
