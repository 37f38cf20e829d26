"""Rebuilds the learned reader's weights, for the games that are named or for all: python -m training [GAME...]"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor

import torch

from facilitator import minilm
from facilitator.language.glossing.network import CARD, STORY, WEIGHTS
from training import sentences
from training.encoder import Base
from training.examples import Maker
from training.games import lists_of, taught
from training.network import Network, export, fit, slot_targets

EXAMPLES = 100_000
# Labels that are alike share many sentences, and what the game awaits tells them apart.
_ALIKE_WEIGHT = 0.02
# "Whose go is it?" is the table's own talk, but a request once the wake word is before it.
_ASKED_WEIGHT = 0.05


def train(folder):
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    game, model = taught()[folder], minilm.fetch()
    lists, base = lists_of(game), Base(model.path)
    maker, fingerprint = Maker(folder, lists), sentences.fingerprint(folder)
    tagged = [(each, *each.tagged(lists)) for each in maker.examples(EXAMPLES)]
    tagged = [each for each in tagged if each[1].words]
    card = {
        "fingerprint": fingerprint,
        "labels": [STORY, *sorted({label for example, _, _ in tagged for label in example.labels})],
        "slots": ["", *sorted({slot for _, _, tags in tagged for _, slot in tags if slot})],
        "lists": {name: sorted(set(fixed)) for name, fixed in lists.items()},
        "slot_lists": maker.settings["lists"],
        "alike": maker.settings["alike"],
    }
    rows = list(_rows(tagged, card, model.tokenizer, game.rules.commands))
    network = Network(base, rows[0]["features"].shape[1], len(card["labels"]), len(card["slots"]))
    fit(network, rows, lambda news: print(f"{game.rules.name}: {news}", flush=True))
    card["borrowed"] = export(network, rows[0], base, folder / WEIGHTS)
    (folder / CARD).write_text(json.dumps(card, ensure_ascii=False) + "\n", encoding="utf-8")


def _rows(tagged, card, tokenizer, moves):
    labels, slots = ({name: at for at, name in enumerate(card[key])} for key in ("labels", "slots"))
    requests = [at for label, at in labels.items() if label.split()[0] not in (*moves, "invites", STORY)]
    for example, line, tags in tagged:
        wanted, weights = torch.zeros(len(labels)), torch.ones(len(labels))
        if example.kind == "table" and "?" in example.text:
            weights[requests] = _ASKED_WEIGHT
        for group in card["alike"]:
            if not set(group).isdisjoint(example.labels):
                weights[[labels[each] for each in group if each in labels]] = _ALIKE_WEIGHT
        own = [labels[each] for each in example.labels]
        wanted[own], weights[own] = 1, 1
        wanted[labels[STORY]], weights[labels[STORY]] = bool(example.story), example.story is not None
        ids, starts, features = line.tokens(tokenizer)
        targets = {
            labels[label]: slot_targets(
                len(ids), starts, [slots[slot] if owner == label else 0 for owner, slot in tags]
            )
            for label in example.labels
        }
        yield {
            "ids": torch.tensor(ids),
            "features": torch.from_numpy(features),
            "wanted": wanted,
            "weights": weights,
            "slots": targets,
        }


if __name__ == "__main__":
    folders = [folder for folder, game in taught().items() if game.rules.name in sys.argv[1:] or not sys.argv[1:]]
    if not folders:
        sys.exit(f"The games are {', '.join(game.rules.name for game in taught().values())}.")
    with ProcessPoolExecutor() as pool:
        list(pool.map(train, folders))
