from dataclasses import replace

from bot.discord_ui.games.toyon.narration import explain
from bot.locales import language
from bot.rules.contract import Birthday
from bot.rules.toyon import refusals
from bot.rules.toyon.actions import Claim, Play
from bot.rules.toyon.events import RoundBegan
from tests.discord_ui.table.screens.scenes import after, public_screen, table_at, words
from tests.rules.toyon.notation import card, claim, play, position


def test_a_13_shows_the_next_hand_to_everyone():
    table = after(table_at(position("13h 4 4", "6c 7d", "9 9")), Play(card("13h")))
    assert "👀 ♧6 ♦7" in words(public_screen(table))
    assert "♧9" not in words(public_screen(table))


def test_a_secret_question_shows_the_last_move_with_no_turn_or_deadline():
    table = after(table_at(position("3h 4 4", "6 7", "2", dates={2: "2/3"})), Play(card("3h")))
    shown = words(public_screen(table))
    assert "**Aoi** played ♥3" in shown
    assert not any(sign in shown for sign in ("▶️", "turn", "<t:"))


def test_a_returned_direct_shows_its_arithmetic():
    state = position("4h 9 5", "4 6", "7 7", dates={0: "9/5", 1: "4/6"})
    shown = words(public_screen(after(table_at(state), Play(card("4h")), Claim(), Claim())))
    assert "**DIRECT!** **Ben** seized that ♥4 for 4/6 (April 6)" in shown
    assert "scores **6** points: (Direct 2 + 1) × 2" in shown
    assert "**Aoi** · **6 pts**" in shown
    assert "Happy birthday" not in shown


def test_an_agari_leads_with_what_it_scores_and_explains_a_spare_card_and_a_stand_in():
    state = position("4h 2 3 Jk", "6 6", "7 7", "9 9")
    lists = ((Birthday("Felix Mendelssohn", 2, 3, stand_in=True),), (), (), ())
    state = replace(state, match=replace(state.match, birthdays=lists))
    shown = words(public_screen(table_at(claim(play(state, "4h"), 0))))
    for part in (
        "scores **1** point\n",
        "Spare `🃏`",
        "Felix Mendelssohn is one of my stand-ins",
        "**Ben** · **0 pts**",
    ):
        assert part in shown


def test_a_character_who_wins_on_their_day_is_wished_a_happy_birthday():
    state = position("4h 2 3", "6 6", dates={0: "2/3"})
    table = after(table_at(state), Play(card("4h")), Claim())
    assert "お誕生日おめでとう" in words(public_screen(table, code="ja"))


def test_every_refusal_has_a_reason():
    details = {"DoesNotMatch": [card("5h"), None]}
    kinds = [
        k for k in vars(refusals).values() if getattr(k, "__module__", "") == refusals.__name__
    ]
    reasons = [explain(kind(*details.get(kind.__name__, [])), language("ja")) for kind in kinds]
    assert len(reasons) >= 6
    assert all(reasons)


def test_a_played_joker_says_what_may_follow_it():
    table = after(table_at(position("Jk 4 4", "6c 7d", "9 9")), Play(card("Jk")))
    assert "played 🃏, a joker: any card may follow" in words(public_screen(table))


def test_a_first_card_with_a_power_is_said_not_to_use_it():
    def shown(top):
        began = RoundBegan(1, 0, card(top))
        return words(public_screen(table_at(position("4 4", "6c 7d", pile=top), recent=(began,))))

    assert "The first card is ♥9 (its power works only when someone plays it)" in shown("9h")
    assert "power" not in shown("5h")
