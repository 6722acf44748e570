from dataclasses import replace

import pytest

from bot.tournaments import entries, refereeing, schedule
from bot.tournaments.refusals import (
    HasStarted,
    IsAPlayer,
    IsAReferee,
    IsBarred,
    NotEntered,
    NotRemoved,
)
from tests.tournaments.positions import MANAGER, NOW, in_the_final, seated, signing_up, user


def under_way():
    return seated(signing_up(stages=3))


def test_an_organiser_who_has_joined_can_remove_someone_during_sign_up():
    tournament = entries.remove(signing_up(), user(1), user(0), "P0")
    assert (tournament.playing, tournament.removed_by) == ([0, 2, 3, 4, 5], {})


@pytest.mark.parametrize("position", [under_way, in_the_final])
def test_once_play_has_begun_a_player_can_remove_nobody_even_after_withdrawing(position):
    for tournament in (position(), entries.withdraw(position(), user(0))):
        for whom in (user(3), user(0)):
            with pytest.raises(IsAPlayer):
                entries.remove(tournament, whom, user(0), "P0")


def test_a_latecomer_is_a_player_before_their_first_table():
    with pytest.raises(IsAPlayer):
        entries.remove(entries.join(under_way(), MANAGER, "Mod"), user(1), MANAGER, "Mod")


def test_a_manager_who_is_not_playing_can_and_is_named_for_it():
    tournament = entries.remove(in_the_final(), user(3), MANAGER, "Mod")
    assert 3 not in tournament.playing
    assert tournament.entrants[tournament.removed_by[3]].name == "Mod"


def test_whoever_has_removed_a_player_cannot_join_even_after_letting_them_back():
    left_in_time = seated(entries.withdraw(signing_up(stages=3), user(0)))
    for by in (MANAGER, user(0)):
        tournament = entries.remove(left_in_time, user(1), by, "Mod")
        with pytest.raises(IsAReferee):
            entries.join(entries.readmit(tournament, user(1), by, "Mod"), by, "Mod")


def test_a_referee_cannot_be_made_a_player_by_being_removed_and_let_back():
    with pytest.raises(NotEntered):
        entries.remove(entries.with_referee(under_way(), MANAGER, "Mod"), MANAGER, 3, "Friend")


def test_a_removed_manager_cannot_let_themselves_back():
    with pytest.raises(IsAPlayer):
        entries.readmit(entries.remove(under_way(), user(0), MANAGER, "Mod"), *[user(0)] * 2, "P0")
    removed_early = seated(entries.remove(signing_up(stages=3), user(0), MANAGER, "Mod"))
    with pytest.raises(IsAReferee):
        entries.join(entries.readmit(removed_early, *[user(0)] * 2, "P0"), user(0), "P0")


def test_a_barred_user_can_neither_join_nor_referee_nor_be_let_back_until_the_end():
    barred = replace(under_way(), barred=frozenset({50}))
    with pytest.raises(IsBarred):
        entries.join(barred, 50, "Zed")
    with pytest.raises(IsBarred):
        entries.remove(barred, user(1), 50, "Zed")
    with pytest.raises(NotRemoved):
        entries.readmit(barred, 50, MANAGER, "Mod")
    assert schedule.cancel(barred, "by_organiser", NOW).barred == frozenset()


def test_excluding_a_player_who_has_withdrawn_is_still_a_referees_act():
    tournament = entries.withdraw(under_way(), user(1))
    assert refereeing.of_player(user(1))(tournament)
    assert not refereeing.of_player(50)(tournament)


@pytest.mark.parametrize(("by", "name"), [(user(0), "P0"), (MANAGER, "Mod")])
def test_whoever_cancels_is_named_and_the_players_stay_as_they_were(by, name):
    cancelled = entries.cancel(under_way(), by, name, NOW)
    assert cancelled.entrants[cancelled.cancelled_by].name == name
    assert (cancelled.phase, cancelled.playing) == ("cancelled", under_way().playing)


def test_the_time_can_be_changed_only_until_the_start():
    assert schedule.reschedule(signing_up(), NOW) == signing_up(starts_at=NOW)
    with pytest.raises(HasStarted):
        schedule.reschedule(under_way(), NOW)
