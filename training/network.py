"""The reader's network, how it is fitted, and how it is written out."""

import io
import random
import warnings
from collections import defaultdict

import onnx
import torch
from torch import nn
from torch.nn import functional

from facilitator.minilm import MAX_TOKENS, WIDTH
from training.encoder import Encoder

_TAGGER = 128
_BATCH_TOKENS = 400
_IGNORED = -100


class Network(nn.Module):
    def __init__(self, base, features, labels, slots):
        super().__init__()
        self.encoder = Encoder(base, features, MAX_TOKENS)
        self.drop = nn.Dropout(0.1)
        # Each label looks at the words that it cares about, so a move is found in the middle of a story.
        self.attend, self.score = nn.Linear(WIDTH, labels), nn.Linear(WIDTH, labels)
        nn.init.constant_(self.score.bias, -5.0)
        self.tag_in, self.tag_out = nn.Linear(WIDTH + features, _TAGGER), nn.Linear(_TAGGER, slots)
        self.tag_beside = nn.Conv1d(_TAGGER, _TAGGER, 3, padding=1)
        self.tag_label, self.tag_gate = nn.Embedding(labels, _TAGGER), nn.Embedding(labels, _TAGGER)
        nn.init.normal_(self.tag_label.weight, std=0.3)
        nn.init.normal_(self.tag_gate.weight, mean=1, std=0.5)

    def read(self, ids, features):
        read = self.drop(self.encoder(ids, features))
        attention = self.attend(read).softmax(1)
        tagging = self.tag_in(torch.cat([read, 3 * features], -1))
        tagging = tagging + self.tag_beside(functional.relu(tagging).transpose(1, 2)).transpose(1, 2)
        return (attention * self.score(read)).sum(1), tagging, attention

    def tag(self, tagging, labels):
        mixed = tagging * self.tag_gate(labels).unsqueeze(1) + self.tag_label(labels).unsqueeze(1)
        return self.tag_out(functional.relu(mixed))

    def forward(self, ids, features):
        """For one line: each label's odds, each token's slot under it, and where in the line it looked."""
        odds, tagging, attention = self.read(ids, features)
        slots = self.tag(tagging, torch.arange(self.tag_label.num_embeddings)).log_softmax(-1)
        return odds[0], slots, (1 - attention[0].cumsum(0)).sum(0)


def fit(network, rows, tell):
    """One pass: the rows are the sentences many times over, each time filled and roughened another way."""
    batches = _batches(rows, random.Random(0))
    groups = defaultdict(list)
    for name, each in network.named_parameters():
        # MiniLM's own biases and norms need only a nudge.
        groups[3e-3 if not name.startswith("encoder") else 1.6e-3 if each.dim() > 1 else 4e-4].append(each)
    optimiser = torch.optim.AdamW([{"params": each, "lr": rate} for rate, each in groups.items()], fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 60, 1, 1.6 * (1 - step / len(batches)))
    )
    network.train()
    losses = []
    for step, batch in enumerate(batches, 1):
        loss = _loss(network, batch)
        optimiser.zero_grad()
        (loss * len(batches) / len(rows)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 4.0, foreach=True)
        optimiser.step()
        schedule.step()
        losses.append(loss.item() / len(batch))
        if len(losses) >= len(batches) / 20:
            tell(f"{step / len(batches):.0%}, loss {sum(losses) / len(losses):.2f}")
            losses.clear()
    network.eval()


def _batches(rows, rng):
    """Lines of one length go together, so nothing is padded."""
    by_length = defaultdict(list)
    for row in rng.sample(rows, len(rows)):
        by_length[len(row["ids"])].append(row)
    sizes = {length: min(max(_BATCH_TOKENS // length, 8), 40) for length in by_length}
    batches = [same[at : at + sizes[n]] for n, same in by_length.items() for at in range(0, len(same), sizes[n])]
    return rng.sample(batches, len(batches))


def slot_targets(length, starts, slots):
    """Only the first token of each word is tagged."""
    targets = torch.full((length,), _IGNORED)
    targets[starts] = torch.tensor(slots)
    return targets


def _loss(network, batch):
    ids, features, wanted, weights = (
        torch.stack([row[name] for row in batch]) for name in ("ids", "features", "wanted", "weights")
    )
    odds, tagging, _ = network.read(ids, features)
    loss = functional.binary_cross_entropy_with_logits(odds, wanted, weights, reduction="sum")
    if tagged := [(at, label, slots) for at, row in enumerate(batch) for label, slots in row["slots"].items()]:
        lines, labels, slots = zip(*tagged, strict=True)
        guessed = network.tag(tagging[list(lines)], torch.tensor(labels))
        loss = loss + 0.5 * functional.cross_entropy(guessed.flatten(0, 1), torch.cat(slots), reduction="sum")
    return loss


def export(network, row, base, path):
    """Writes it with MiniLM's own numbers as inputs, and gives the place of each of those in MiniLM's file."""
    names, written = ["ids", "features"], io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            tuple(row[name][None] for name in names),
            written,
            input_names=names,
            output_names=["odds", "slots", "places"],
            dynamic_axes={name: {1: "length"} for name in (*names, "slots")},
            opset_version=17,
            custom_opsets={"com.microsoft": 1},
            do_constant_folding=False,
            dynamo=False,
        )
    model, borrowed = onnx.load_from_string(written.getvalue()), {}
    for tensor in [each for each in model.graph.initializer if each.name.endswith("borrowed")]:
        kind = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type).name
        borrowed[tensor.name] = (base.data.index(tensor.raw_data), kind, *tensor.dims)
        model.graph.input.append(onnx.helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
        model.graph.initializer.remove(tensor)
    for node in model.graph.node:
        # They hold the paths of the machine that trained it.
        node.ClearField("doc_string")
    path.write_bytes(model.SerializeToString())
    return borrowed
