"""Makes examples of the sentences: fills their slots, joins some to others, and roughens them as speech does."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field

from facilitator.language.glossing.features import OTHER, SELF, line_of
from training import sentences
from training.roughening import Roughener
from training.sentences import SLOT

NAMES = (  # noqa: SIM905 - reads better as lines
    "Ada,Bo,Carmen,Dmitri,Elif,Femi,Greta,Hugo,Imani,Jonas,Keiko,Luis,Marta,Nils,Oona,Pavel,Rosa,Sanjay,Tess,Umar,Vera,"
    "Wes,Yara,Zeke,Lord Ashby,Sister Ilse,Thessaly,Brannock,Ishka,Corvin,Odalys,Rourke,Mirembe,Quill,Tamsin,Old Marek"
).split(",")
PEOPLE = {"me": "player", "player": "player", "other": "other"}
_OPENERS = ("Okay,", "Um,", "Right,", "So", "Well,", "Alright,", "Yeah,", "Oh,", "Uh,", "Okay.", "Hmm.", "And", "Fine.")
_SWAPS_WORDS = 0.45
_SHORT_WORDS = 7


@dataclass
class Example:
    pieces: list[tuple[str, str | None, str | None]] = field(default_factory=list)
    """(text, the label whose slot it fills, the slot)."""
    labels: tuple[str, ...] = ()
    story: bool | None = None
    """None where the sentences do not tell."""
    kind: str = "move"
    lists: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """What this table has names for, besides the game's fixed lists."""

    @property
    def text(self):
        return "".join(piece[0] for piece in self.pieces)

    def tagged(self, lists):
        """Its line, and the (label, slot) of each word."""
        line = line_of(self.text, {name: (*fixed, *sorted(self.lists[name])) for name, fixed in lists.items()})
        owners = [piece[1:] for piece in self.pieces for _ in piece[0]]
        return line, [owners[word.start] for word in line.words]


class Maker:
    def __init__(self, folder, lists, seed=0):
        self.settings = sentences.settings(folder)
        self.own, self.common = sentences.read(folder), sentences.read(sentences.COMMON)
        self.lists = lists
        self.rng = random.Random(seed)
        self.free_words = defaultdict(list)
        for sentence in (*self.own, *self.common):
            for label, part in zip(sentence.labels, sentence.parts, strict=False):
                for _, slot, words in SLOT.findall(part):
                    if words and slot not in self.settings["lists"]:
                        self.free_words[label.removeprefix("invites "), slot].append(words)

    def examples(self, count):
        """About that many. The game's own moves come most often, and the common requests least."""
        every = [*self.own, *self.common]
        moves = [each for each in self.own if each.kind == "move"]
        story = [each for each in every if each.kind == "story" and not each.near]
        chatter = [each for each in every if each.kind == "table" and not (each.near or each.labels)]
        traps = [each for each in every if each.near]
        shares = [1 if each.kind == "move" or each.near else 0.6 for each in self.own]
        shares += [0.7 if each.kind == "move" or each.near else 0.4 for each in self.common]
        roughened = Roughener(every, self.rng).roughened
        times, pick = 0.86 * count / sum(shares), self.rng.choice
        for sentence, share in zip(every, shares, strict=True):
            for _ in range(int(times * share + self.rng.random())):
                yield roughened(self.example(sentence))
        for _ in range(int(0.115 * count)):
            first = pick(moves if self.rng.random() < 0.7 else traps)
            pair = [first, pick(story if first.kind == "story" or self.rng.random() < 0.75 else chatter)]
            # What follows free text would be a part of it.
            if self.rng.random() < 0.5 or "{text=" in first.parts[-1]:
                pair.reverse()
            yield roughened(self.example(*pair))
        for _ in range(int(0.025 * count)):
            first, second = pick(moves), pick(moves)
            if "{text=" not in first.parts[-1] and not self._clash(first.labels, second.labels):
                yield roughened(self.example(first, second))

    def _clash(self, some, others):
        moves = [{label.split()[0] for label in labels} for labels in (some, others)]
        groups = ({label.split()[0] for label in group} for group in self.settings["alike"])
        return bool(moves[0] & moves[1]) or any(group & moves[0] and group & moves[1] for group in groups)

    def example(self, *said):
        rng, kinds = self.rng, {each.kind for each in said}
        example = Example(labels=tuple(dict.fromkeys(label for each in said for label in each.labels)))
        example.kind = "move" if "move" in kinds else "table" if "table" in kinds else "story"
        cast = rng.sample(NAMES, 6)
        # With no voices known, the speaker's own names are like anybody's.
        mine = 2 * (rng.random() < 0.8)
        example.lists[SELF], example.lists[OTHER] = set(cast[:mine]), set(cast[mine:])
        for name, joined in self.settings["joins"].items():
            if rng.random() < 0.5:
                example.lists[joined] |= {self._drawn(name) for _ in range(3)}
        if rng.random() < 0.15:
            example.pieces.append((rng.choice(_OPENERS) + " ", None, None))
        for sentence in said:
            for label, part in zip(sentence.labels or (None,), sentence.parts, strict=True):
                self._fill(example, part + " ", label, cast)
        short = len(example.text.split()) <= _SHORT_WORDS
        example.story = "story" in kinds or (False if short or kinds == {"table"} else None)
        return example

    def _fill(self, example, template, label, cast):
        for at, piece in enumerate(re.split(r"(\{[^{}]*\})", template)):
            if at % 2 == 0:
                example.pieces.append((re.sub("@me|@other", lambda _: self.rng.choice(cast), piece), None, None))
                continue
            decoy, name, words = SLOT.fullmatch(piece).groups()
            owner = None if decoy else label
            if name in PEOPLE and not (words and decoy):
                words = self.rng.choice(cast[:2] if name == "me" else cast[2:])
            elif words is None:
                words = self._drawn(name)
            elif (pool := label and self.free_words[label.removeprefix("invites "), name]) and (
                self.rng.random() < _SWAPS_WORDS
            ):
                words = self.rng.choice(pool)
            if (inner := SLOT.fullmatch(words)) and inner[2] in self.settings["joins"]:
                words = self._drawn(inner[2])
                example.lists[self.settings["joins"][inner[2]]].add(words)
            words = re.sub("@(me|other)", lambda who: self.rng.choice(cast[:2] if who[1] == "me" else cast[2:]), words)
            if "{" in words:
                self._fill(example, words, owner, cast)
            else:
                example.pieces.append((words, owner, PEOPLE.get(name, name) if owner else None))

    def _drawn(self, name):
        if label := self.settings["borrowed"].get(name):
            return self.rng.choice(self.free_words[label, "text"])
        return self.rng.choice(self.settings["fills"].get(name) or self.lists[name])
