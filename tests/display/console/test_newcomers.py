"""A table that only ever says the first example on the screen gets to the end of either game."""

import pytest

from tests.display.console.evening import Evening, text_of, words_of

# With whether the speakers are known. Where they are not, an example that says "I" could bring a question.
TABLES = [
    *(("Pilgrimage", players, players == 5) for players in (2, 3, 4, 5, 8)),
    *(("The Desert Rose", players, players == 5) for players in (2, 3, 4, 5, 6)),
]


@pytest.mark.parametrize(("game", "players", "labelled"), TABLES)
def test_following_the_screen_finishes_the_game(game, players, labelled):
    steps = set()
    with Evening(seed=players) as evening:
        evening.seat(game, players)
        if game == "Pilgrimage" and players != 4:
            evening.move("we play to three roses")

        def over(view):
            screen = evening.screen
            if screen.guide.step not in steps and not view.over:
                steps.add(screen.guide.step)
                assert f"“{screen.guide.shown(screen.guide.say[0], 'Facilitator')}”" in words_of(text_of(screen))
            return view.over

        assert "Facilitator, end the evening" in text_of(evening.until(over, labelled))
        evening.ask("end the evening")
        assert evening.screen.ended
    assert len(steps) >= 8


def test_following_the_screen_plays_the_setting_game():
    with Evening() as evening:
        evening.seat("Pilgrimage", 3)
        evening.move("start the setting game")
        view = evening.until("setting", labelled=False).view
    assert len(view.setting_game.shown) == 7 and len(view.players) == 3


def test_the_welcome_takes_its_hints_with_no_wake_word():
    with Evening() as evening:
        evening.loop.call(evening.session.welcome).result()
        steps = []
        while (guide := evening.screen.guide).step != "seats" and guide.step not in steps:
            steps.append(guide.step)
            shown = guide.shown(guide.say[0], "Facilitator")
            assert not shown.startswith("Facilitator")
            evening.tell(shown)
        assert steps == ["microphone", "consent", "choose_game", "tone"]
        assert evening.screen.view.tone and not evening.screen.off_record
