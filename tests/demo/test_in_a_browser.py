import os
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, demo_process, visitor

pytestmark = [
    pytest.mark.slow,
    # In CI a missing browser must fail the test rather than skip it.
    pytest.mark.skipif(
        CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on PATH"
    ),
]


def play_until(person, ending):
    for _ in range(150):
        if ending in person.text:
            return
        person.press("Suggest")
        person.play_suggestion()
    raise AssertionError(f"The round never ended:\n{person.text}")


def test_one_person_plays_a_round_of_each_game_in_the_demo(tmp_path):
    with demo_process(tmp_path, "--language", "en") as (process, url), visitor(url) as person:
        assert "Learn Kinotake" in person.text
        person.command("/kinotake start")
        person.press("Options")
        person.choose("1 round")
        person.press("Start")
        assert "Choose your faction" in person.text
        play_until(person, "Ceasefire!")
        assert "Rematch" in person.text
        person.wait_for_picture("The revealed hands")

        person.command("/toyon start")
        person.become("Player 2")
        person.press("Join")
        person.press("Start")
        assert "Only the host" in person.text
        person.press("Leave")
        person.become("Player 1")
        person.press("Start")
        play_until(person, "points wins the match")

        person.command("/leaderboard")
        assert "Player 1" in person.messages.last.inner_text()

        person.become("Solo (DM)")
        person.command("/kinotake start")
        assert "add me to a server" in person.text
        process.terminate()
        assert process.wait(20) == 0
    assert [file.name for file in tmp_path.glob("*.db")] == ["kinotoyon-demo.db"]


def test_the_demo_counts_down_and_takes_a_tap_from_a_page_that_has_been_redrawn(tmp_path):
    with demo_process(tmp_path, "--language", "en") as (_, url), visitor(url) as person:
        person.command("/kinotake start")
        person.press("Start")
        countdown = person.messages.last.locator("time.discord-timestamp")
        person.page.clock.set_system_time(time.time() + 60)
        expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))

        def from_the_last_revision(route):
            sent = route.request.post_data_json
            route.continue_(post_data=sent | {"published_revision": sent["published_revision"] - 1})

        # These private answers are not on Player 1's page, so they must not push the hand off it.
        person.become("Player 2")
        for _ in range(12):
            person.press("My hand")
        person.become("Player 1")
        person.press("Refresh")
        person.page.route("**/api/action", from_the_last_revision)
        person.press("Suggest")
        assert "Your hand scores best" in person.text


def test_one_person_tries_a_tournament_against_the_demos_guests(tmp_path):
    with demo_process(tmp_path, "--language", "en") as (_, url), visitor(url) as person:
        person.command("/tournament create", game="Kinotake", stages=1)
        person.wait_for("5 players")
        person.press("Join")
        person.press("Start")
        person.wait_for("This is your table")
        person.press("Ready")
        person.wait_for("Choose your faction")
        person.command("/table leave")
        person.wait_for("Leave, and be placed last?")
        person.press("Leave")
        person.wait_for("Finalists: Guest")
        person.press("Skip the break")
        person.wait_for("is the champion")
        person.wait_for_picture("The podium")
