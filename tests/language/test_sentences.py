"""Runs sentences/*.txt. A case is `line >> line => result`, said at the moment that the last `@` line names.

The result is that of the last line: the commands that were made, or `refused CODE`, `asked`, `answered`, `offer`
or `talk`. Text in quotes after it must be in the announcement.
"""

from pathlib import Path

import pytest

from facilitator.games import GAMES
from facilitator.language.reading import phrasebook
from facilitator.language.reading.expectation import grammar_for
from facilitator.language.reading.reader import read
from facilitator.session.requests import HANDLERS
from tests.tables import say, table


def cases(own_words):
    for path in sorted((Path(__file__).parent / "sentences").glob("*.txt")):
        if path.stem.endswith("-own-words") != own_words:
            continue
        moment = None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith("@"):
                moment = line[1:].strip()
            elif line and not line.startswith("#"):
                said, expected = line.rsplit(" => ", 1)
                yield pytest.param(moment, said.split(" >> "), expected, id=f"{path.stem}:{number}")


def brief(value):
    if isinstance(value, dict):
        return "+".join(f"{count}{drive[0].upper()}" for drive, count in value.items())
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def result(session, reply):
    if reply.outcome == "acted" and reply.events:
        commands = session.store.history.moves[-1].commands
        fields = (command.model_dump(exclude_defaults=True).values() for command in commands)
        return "; ".join(" ".join([c.type, *map(brief, values)]) for c, values in zip(commands, fields, strict=True))
    if reply.outcome == "narration":
        return "offer" if reply.offer else "talk"
    return f"{reply.outcome} {reply.refusal or ''}".strip()


@pytest.mark.parametrize(("moment", "said", "expected"), list(cases(own_words=True)))
def test_in_a_players_own_words(moment, said, expected):
    check(moment, said, expected)


@pytest.mark.parametrize(("moment", "said", "expected"), list(cases(own_words=False)))
def test_by_the_phrases_alone_and_then_with_the_learned_reader(moment, said, expected):
    replies = check(moment, said, expected, glosses=False)
    # Where the phrases only offer or ask, the learned reader may understand. It must change nothing else.
    if not any(reply.offer or "Did you mean" in reply.said or "not understand" in reply.said for reply in replies):
        check(moment, said, expected)


def check(moment, said, expected, glosses=True):
    session = table(moment, mute=True)
    session.change(glosses=glosses)
    *_, reply = replies = [say(session, line) for line in said]
    expected, _, quoted = expected.partition(' "')
    assert result(session, reply) == expected, reply.said
    assert quoted.removesuffix('"') in reply.said
    return replies


@pytest.mark.parametrize("game", GAMES)
def test_every_documented_example_means_its_intent(game):
    session = table()
    cast = ("Eric plays Cherak", "Jody plays Lock", "Brad plays Tad", "Mark plays Hammer")
    say(session, f"F, let's play {GAMES[game].dialect.called[0]}", *(f"F, {seat}" for seat in cast))
    view = session.view
    if "positive" in type(view.players["Eric"]).model_fields:
        view = view.but(players={**view.players, "Eric": view.players["Eric"].but(positive=("Fast Runner",))})
    grammar = grammar_for(view, GAMES)
    for intent, about in phrasebook.load(GAMES, game).about.items():
        for example in about["examples"]:
            reading = read(grammar, f"Facilitator, {example}")
            assert [each.name for each in reading.intents] == [intent], example
            assert reading.complete, example


@pytest.mark.parametrize("game", GAMES)
def test_every_open_move_has_a_phrase_and_every_phrase_a_use(game):
    intents = {saying.intent for saying in phrasebook.load(GAMES, game).sayings}
    moves = {name for name, kind in GAMES[game].rules.commands.items() if not kind.private}
    assert intents - moves - set(HANDLERS) == {"choose_game", "amend", "spell"}
    assert moves <= intents
