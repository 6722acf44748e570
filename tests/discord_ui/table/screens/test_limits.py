"""Every screen fits Discord's limits, in both languages, in the worst case."""

from dataclasses import replace

import pytest

from bot.computer.levels import Level
from bot.computer.players import suggest
from bot.discord_ui.emojis import Emojis
from bot.discord_ui.games.hand_clicks import Selection
from bot.discord_ui.games.registry import GAME_UIS
from bot.discord_ui.table.calling import MOST_CALLED
from bot.discord_ui.table.screens import lesson as lesson_screens
from bot.discord_ui.table.screens import solo
from bot.discord_ui.table.screens.birthdays import my_birthdays
from bot.discord_ui.table.screens.call import call
from bot.discord_ui.table.screens.options import options as options_screen
from bot.discord_ui.table.screens.options import themes_page
from bot.discord_ui.table.screens.ping import ping
from bot.discord_ui.table.screens.players import context_for
from bot.league.ledger import Mover, RatingChange
from bot.league.themes import Theme
from bot.locales import language
from bot.rosters.lineup import filled
from bot.rules import GAMES
from bot.rules.contract import Birthday
from bot.rules.kinotake import cards as kinotake_cards
from bot.rules.kinotake import events as kinotake_events
from bot.rules.kinotake.actions import Give, StopGiving
from bot.rules.kinotake.state import Phase
from bot.rules.toyon import cards as toyon_cards
from bot.rules.toyon import events as toyon_events
from bot.rules.toyon.actions import Claim
from bot.tables import lesson, play
from bot.tables.table import Attendance, Closing, Seat, Status
from bot.tables.terms import Clock, Pace, Terms
from bot.tables.view import view
from tests.discord_ui.table.screens.scenes import (
    NOW,
    after,
    buttons,
    hand_screen,
    lobby_for,
    public_screen,
    table_at,
    words,
)
from tests.rules.kinotake import notation as kinotake
from tests.rules.playing import rule_combinations, setup_for
from tests.rules.toyon import notation as toyon
from tests.support.limits import assert_fits
from tests.support.solo import solo_table

# An emoji and an escaped backslash each count as two characters and take four bytes of JSON,
# which is more than any Japanese character does.
LONG_NAMES = ("🍄" * 32, "\\" * 32) * 3
LONG_BIRTHDAYS = tuple(Birthday("🍄" * 80, 10, day) for day in (10, *range(17, 31)))
# As many characters as the longest notes in English, and as many bytes as those in Japanese.
NOTES = ("💡 " + "x字x" * 30, "⚠️ " + "xxxx字" * 26, "⚠️ " + "xxx字" * 20)
THEMES = tuple(Theme(10**8 + n, chr(ord("🍄") + n) * 40, 2000, 1) for n in range(51))


class LongestArt(Emojis):
    def get(self, subject):
        return "<:takenoko8_strawberry_0000:1234567890123456789>"


@pytest.fixture(params=["en", "ja"])
def look(request):
    return {"code": request.param, "emojis": LongestArt()}


def fixed_for(table, stayer):
    for seat in {*range(len(table.seats))} - {stayer}:
        table = table.with_seat(seat, attendance=Attendance.RETURNED)
    return table


def troubled(table):
    """The table, and the same with everything else that can be shown on it."""
    casual = table.terms.with_house_rules(rule_combinations(table.rules)[-1])
    casual = replace(casual, theme=THEMES[0] if table.rules.birthdays_needed else None)
    crowded = replace(table, stop_votes=tuple(table.humans[1:]), terms=casual)
    for seat in range(1, len(table.seats)):
        crowded = crowded.with_seat(seat, away=True)
    paused = replace(crowded, status=Status.PAUSED, deadline=NOW)
    stopping = replace(paused, status=Status.STOPPING, terms=table.terms)
    fixed = [fixed_for(one, seat) for one in (crowded, paused) for seat in (0, 1)]
    return [table, crowded, paused, stopping, *fixed]


def toyon_table(first_hand, seats, pile="Jk"):
    """Seat 0 holds that many cards, an 8 among them. The others share the rest. All are open."""
    top = toyon.cards(pile)
    deck = sorted((c for c in toyon_cards.DECK if c not in top), key=lambda card: card.rank != 8)
    rest = deck[first_hand:]
    hands = (tuple(deck[:first_hand]), *(tuple(rest[n :: seats - 1]) for n in range(seats - 1)))
    state = toyon.position(*["3"] * min(seats, 4), *["4"] * (seats - 4), pile=pile)
    match = replace(state.match, birthdays=(LONG_BIRTHDAYS,) * seats)
    state = replace(state, match=match, hands=hands, open_seats=tuple(range(seats)))
    return table_at(state, LONG_NAMES, recent=(toyon_events.Opened(1),) * 6)


@pytest.mark.parametrize(
    ("held", "seats"), [(5, 6), (15, 6), (22, 6), (23, 6), (25, 6), (48, 6), (50, 2)]
)
def test_toyon_hands_fit_with_every_hand_open(held, seats, look):
    for table in troubled(toyon_table(held, seats)):
        assert_fits(public_screen(table, **look))
        eight = table.state.hands[0][0]
        for page in range(3):
            for picked in ((), (eight,)):
                shown = hand_screen(table, *picked, page=page, notes=NOTES, **look)
                assert_fits(shown)
                assert buttons(shown, "table.more")


@pytest.mark.parametrize("held", [15, 22, 23])
def test_a_drawn_card_that_completes_a_large_hand_fits(held, look):
    table = toyon_table(held, 6)
    hand = toyon.cards("10 10 10 10 1 1 1 1 7 7 7 7 Jk")
    for cards, holds in ((table.state.hands[0], False), (hand, True)):
        hands, holders = (cards, *table.state.hands[1:]), (holds,) * 6
        state = replace(table.state, hands=hands, holders=holders, drawn=cards[0])
        assert_fits(hand_screen(replace(table, state=state), notes=NOTES, **look))


def test_every_card_of_a_paged_hand_is_on_exactly_one_page():
    table = toyon_table(50, 2)
    pages = [hand_screen(table, page=page) for page in range(3)]
    labels = [b.label for page in pages for b in buttons(page, "hand.") if b.label[0] in "♤♥♦♧🃏"]
    assert len(labels) == 50
    assert len(set(labels)) == 50


def test_a_declaration_returned_by_five_players_fits(look):
    hands = [f"{rank} {rank + 1} " * 4 for rank in (1, 3, 5, 7, 9, 11)]
    state = toyon.position(*hands, pile="13", holding=[0], turn=2)
    lists = tuple((Birthday("🍄" * 80, rank, rank + 1),) for rank in (1, 3, 5, 7, 9, 11))
    state = toyon.claim(replace(state, match=replace(state.match, birthdays=lists)), 0)
    table = table_at(state, LONG_NAMES)
    for user in range(2, 7):
        assert_fits(hand_screen(table, user=user, notes=NOTES, **look))
        table = after(table, Claim())
    assert len(table.state.wins) == 6
    for shown in troubled(table):
        assert_fits(public_screen(shown, picture=b"png", **look))


def kinotake_table(**fields):
    deck = kinotake_cards.DECK
    state = kinotake.position("K1", pile="K1v")
    hands = (deck[-21:], deck[4:26], deck[26:48])
    played = kinotake_events.PlayedSet(0, deck[:8], 64)
    # More cards than can be on the pile beside hands this full, so no real table is longer.
    recent = (*[played] * 4, kinotake_events.Paid(0, deck[:21]), kinotake_events.Paid(0, deck[:21]))
    return table_at(replace(state, hands=hands, **fields), LONG_NAMES, recent=recent)


@pytest.mark.parametrize("phase", [Phase.FACTIONS, Phase.HOLY_WAR, Phase.BURST, Phase.GIFTS])
def test_kinotake_hands_fit_in_every_phase_with_any_card_picked(phase, look):
    for table in troubled(kinotake_table(phase=phase, count=64, owed=1)):
        assert_fits(public_screen(table, **look))
        for card in table.state.hands[0][-6:]:
            assert_fits(hand_screen(table, card, notes=NOTES, **look))


def test_a_winner_can_give_21_cards_to_one_player(look):
    # A result shows each card at most once, and these hands leave only four for the moves.
    played = tuple(kinotake_events.PlayedSet(0, (card,), 64) for card in kinotake_cards.DECK[:4])
    table = replace(kinotake_table(phase=Phase.GIFTS), recent=played)
    table = after(table, Give(table.state.hands[0][:20], to=1))
    for page in range(3):
        assert_fits(hand_screen(table, user=2, page=page, notes=NOTES, **look))
    for shown in troubled(after(table, StopGiving())):
        assert_fits(public_screen(shown, picture=b"png", **look))


@pytest.mark.parametrize(("game", "seats"), [("kinotake", 3), ("toyon", 6)])
def test_the_hands_and_result_of_an_ordinary_round_keep_their_art(game, seats, look):
    table = table_at(GAMES[game].start(setup_for(GAMES[game], seats, "art", {})).state)
    while not view(table).round_is_over:
        seat = table.question.seat
        shown = hand_screen(table, user=seat + 1, notes=NOTES[:1], **look)
        assert any(button.art for button in buttons(shown))
        table = after(table, suggest(game, view(table, seat + 1).game, "art"))
    assert "<:takenoko8" in words(public_screen(table, **look))


@pytest.mark.parametrize("game", GAME_UIS)
def test_a_full_lobby_fits(game, look):
    table = lobby_for(game, LONG_NAMES)
    table = replace(table, seats=table.seats[: table.rules.seats[-1]], stop_votes=(1,))
    terms = table.terms.with_house_rules(rule_combinations(table.rules)[-1])
    table = replace(table, terms=replace(terms, theme=THEMES[0]), themes=THEMES)
    assert_fits(public_screen(table, **look))
    rules, has_themes = table.rules, table.rules.birthdays_needed
    if not has_themes:
        table = replace(table, terms=terms, themes=())
    for seat in range(len(table.seats)):  # each has joined on terms of their own
        options = {
            name: allowed[seat % len(allowed)] for name, (_, allowed) in rules.options.items()
        }
        other = Terms(game, options, Level.HARD, Clock.SLOW, suggest_when_rated=False)
        other = replace(other, pace=Pace.RELAXED, theme=THEMES[seat + 1] if has_themes else None)
        table = table.with_seat(seat, agreed_to=other.offer(seat))
    assert_fits(public_screen(replace(table, accept_by=NOW), **look))
    for user_id in (1, 2, 99):
        assert_fits(options_screen(view(table), user_id, language(look["code"]), NOTES[0]))
    assert_fits(themes_page(view(table), 0, language(look["code"])))
    assert_fits(call(view(table), [2**63] * MOST_CALLED, "x" * 100, language(look["code"])))
    mentioned = [2**63 + seat for seat in range(len(table.seats))]
    waiting = view(replace(table, accept_by=NOW))
    assert_fits(ping(waiting, mentioned, language(look["code"]), reminds=False))


def test_standings_with_six_winners_fit(look):
    table = replace(toyon_table(5, 6), points=((-999,) * 6,) * 10).closed(Closing.FINISHED)
    ratings = dict.fromkeys(range(6), RatingChange(10_000, -10_000, advantage=1))
    assert_fits(public_screen(table, picture=b"png", ratings=ratings, **look))


def test_fifteen_long_birthdays_fit(look):
    for theme in (None, THEMES[0]):
        terms = Terms("toyon", {}, theme=theme)
        assert_fits(my_birthdays(LONG_BIRTHDAYS, terms, language(look["code"]), started=True))


@pytest.mark.parametrize("game", GAME_UIS)
def test_every_step_of_a_lesson_fits_with_its_warning_and_so_does_the_ending(game, look):
    script = GAME_UIS[game].lesson.script
    table = lesson.begin(script, 2**62, game, Seat(1, LONG_NAMES[0]))
    for number in range(len(script.stops) + 1):
        seen = view(table, 1)
        context = context_for(seen, language(look["code"]), look["emojis"], NOW)
        if table.closing:
            assert_fits(lesson_screens.ending(seen, context))
        else:
            assert_fits(lesson_screens.step(seen, number, Selection(), context, NOTES[1]))
            table = lesson.next_step(script, table)


async def test_a_solo_match_fits_with_go_on_and_with_its_last_round_above_the_standings(look):
    hands = [f"{rank} {rank + 1} " * 4 for rank in (1, 3, 5, 7, 9, 11)]
    state = toyon.position(*hands, pile="13", holding=[0], turn=2, given=(14,) * 6)
    names = ("🍄" * 80, *[max((one.name for one in filled([], "test")), key=len)] * 5)
    lists = tuple((Birthday(name, 2 * n + 1, 2 * n + 2),) for n, name in enumerate(names))
    table = solo_table(replace(state, match=replace(state.match, birthdays=lists)))
    table = table.with_seat(0, name=LONG_NAMES[0])
    shown = hand_screen(table, notes=NOTES, **look)
    assert_fits(shown)
    assert buttons(shown, "solo.go_on")
    for seat in range(6):
        table = play.act(table, seat, Claim(), Mover.PLAYER).table
    seen = view(table, table.host)
    context = context_for(seen, language(look["code"]), look["emojis"], NOW)
    assert seen.closing is Closing.FINISHED
    assert_fits(await solo.result(seen, context, NOTES[:1], may_attach=False))
