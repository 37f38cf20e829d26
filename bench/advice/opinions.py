"""How often a model's second opinion is the move that was meant. The learned reader is off, so none is understood."""

from bench.rates import rate
from tests.tables import say, table

# Model-labelled: the moment, the line, and the plain move, or None for a line that is no move.
CASES = [
    ("desert-rose/bidding", "Peter: F, two of my Control on that, please", "I bid two Control"),
    ("desert-rose/bidding", "Peter: F, chuck in a single Control for me", "I bid one Control"),
    ("desert-rose/bidding", "Peter: F, Ruth can have a Control off me", "I give one Control to Ruth"),
    ("desert-rose/bidding", "Peter: F, is there any more of that cake", None),
    ("desert-rose/bidding", "Peter: F, you really are a clever little thing", None),
    ("desert-rose/antes", "Ruth: F, deal me into this one", "I ante"),
    ("desert-rose/antes", "Ruth: F, I want a piece of that fight", "I ante"),
    ("desert-rose/antes", "Ruth: F, somebody left the window open", None),
]


def run(asker, show):
    # The local model is not asked in play. This is the measure that it would have to pass.
    asker.adviser._server.rewords = True
    right = wrong = bothered = 0
    for moment, line, meant in CASES:
        session = table(moment, adviser=asker.adviser)
        session.change(glosses=False)
        said, speaker = say(session, line).said, line.partition(":")[0]
        if show:
            print(f"    {line} -> {said}", flush=True)
        if not (session.evening.model_asked and "Did you mean" in said):
            continue
        bothered += not meant
        if meant:
            is_right = say(session, f"{speaker}: Yes.").view == say(table(moment), f"{speaker}: F, {meant}").view
            right, wrong = right + is_right, wrong + (not is_right)
    moves = sum(bool(meant) for _, _, meant in CASES)
    print(f"  second opinion: the move offered {rate(right, moves)}, another {rate(wrong, moves)};", end=" ")
    print(f"a move offered for a line that is none {rate(bothered, len(CASES) - moves)}")
