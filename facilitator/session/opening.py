"""The evening that a stored session goes on from."""

from collections.abc import Iterator

from facilitator.session import asking
from facilitator.session.evening import Evening, OwnLine, Standing
from facilitator.session.privacy import REASONS, Privacy, Span
from facilitator.session.storage.journal import Moved, Preferred
from facilitator.session.storage.store import Store
from facilitator.session.storage.transcript import Line


def evening_of(store: Store) -> Evening:
    lines = list(store.lines)
    moves = [record for record in store.records if isinstance(record, Moved)]
    now_s = max((*(line.end_s for line in lines), *(move.at_s or 0.0 for move in moves)), default=0.0)
    privacy = Privacy()
    for reason in REASONS:
        privacy = privacy.switched(reason, True, now_s) if getattr(store.preferences, reason) else privacy
    own = {line.id: OwnLine(line.start_s, line.id) for line in lines if _has_own_words(line)}
    for move in moves:
        if move.at_s is not None and not all(map(store.is_erased, move.gives)):
            own[move.line] = OwnLine(move.at_s, move.line)
    evening = Evening(
        games=store.games,
        game=Standing.of(store.history, store.header.seed),
        preferences=store.preferences,
        line=max(lines[-1].id if lines else 0, store.records[-1].line if store.records else 0),
        spoken=Span(now_s, now_s),
        now_s=now_s,
        privacy=privacy,
        taught=frozenset(tip for move in moves for tip in move.tips),
        own_lines=tuple(sorted((*own.values(), *_private_talk(store, lines)))),
    )
    return evening.but(context=asking.on_resuming(evening))


def _has_own_words(line: Line) -> bool:
    if line.own_words is not None:
        return line.own_words
    # Format 1 did not say. Its questions and refusals quote whatever words they were given.
    unsettled = line.outcome in ("asked", "refused") and ("not understand" in line.said or "Did you mean" in line.said)
    return line.story or unsettled or any(command.get("text") for command in line.refused)


def _private_talk(store: Store, lines: list[Line]) -> Iterator[OwnLine]:
    """What was said in private left no trace, so each such stretch counts as one line that was never stored."""
    opened: dict[str, int] = {}
    stretches = []
    for record in store.records:
        if isinstance(record, Preferred) and record.name in REASONS:
            if record.value:
                opened[record.name] = record.line
            elif record.line > (since := opened.pop(record.name, record.line)) + 1:
                stretches.append(since)
    for since in {*stretches, *opened.values()}:
        yield OwnLine(max((line.end_s for line in lines if line.id <= since), default=0.0), since, stored=False)
