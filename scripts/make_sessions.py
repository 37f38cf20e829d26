"""Makes the stored sessions of today's format in fixtures/sessions. Run it only until that format is released.

python scripts/make_sessions.py
"""

import shutil
from pathlib import Path

import facilitator
from facilitator.session.storage.folder import LOCK
from facilitator.session.storage.journal import FORMAT

FIXTURES = Path(__file__).parent.parent / "fixtures"
SESSIONS = FIXTURES / "sessions" / f"format-{FORMAT}"
# Said at these marks of the golden games. No centipede may be left.
CARE = {
    "# @ trait": (
        "Anna: A centipede crawls out.",
        "X card",
        "Anna: Facilitator, my trait is Centipede Eater.",
        "X card",
    ),
    "# @ bidding": ("Peter: Facilitator, my stakes are that she eats a centipede.", "Ruth: Can we X card that?"),
    "# @ outcome": ("Off the record, please.", "Anna: My centipede is ill.", "Back on the record."),
    "# @ pool": ("Facilitator, let's take a break.", "Anna: My centipede is ill.", "Facilitator, we're back."),
}
EXPECTED_EVERY = 10


def play(folder: Path, lines: list[str]) -> None:
    """Also writes some of what was said to `expected.txt`, which the tests look for in an export."""
    with facilitator.Session(folder, seed=1) as session:
        replies = [session.say(line) for line in lines]
    kept = [reply.heard for reply in replies if reply.heard and "centipede" not in reply.heard.lower()]
    with (folder / "expected.txt").open("a", encoding="utf-8") as expected:
        expected.writelines(f"{words}\n" for words in kept[::EXPECTED_EVERY])
    (folder / LOCK).unlink(missing_ok=True)


def main() -> None:
    shutil.rmtree(SESSIONS, ignore_errors=True)
    for game in ("pilgrimage", "desert-rose"):
        rows = (FIXTURES / "games" / f"{game}.txt").read_text(encoding="utf-8").splitlines()
        play(SESSIONS / game, [line for row in rows for line in CARE.get(row, (row,)) if line and line[0] != "#"])
    migrated = shutil.copytree(FIXTURES / "sessions" / "format-1" / "spoken", SESSIONS / "migrated")
    play(migrated, ["Ruth: The wind drops.", "Ruth: Facilitator, new in the world: a centipede rules it.", "X card"])


if __name__ == "__main__":
    main()
