"""MiniLM in PyTorch, from the very file that players fetch, with small adapters that training can change."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import nn
from torch.nn import functional

from facilitator.minilm import WIDTH

_LAYERS, _HEADS, _RANK = 6, 12, 16


class Base:
    """MiniLM's ONNX file."""

    def __init__(self, path):
        self.data = Path(path).read_bytes()
        graph = onnx.load_from_string(self.data).graph
        self.arrays = {each.name: to_array(each) for each in graph.initializer}
        self._matrices = {node.name: node.input[1] for node in graph.node if node.op_type == "MatMulInteger"}

    def tensor(self, name):
        return torch.tensor(self.arrays[name])

    def matrix(self, layer, part):
        """Its whole numbers, and the scale of each column."""
        name = self._matrices[f"/encoder/layer.{layer}/{part.replace('.', '/')}/MatMul_quant"]
        assert not self.arrays[name.replace("quantized", "zero_point")].any()
        return self.tensor(name), self.tensor(name.replace("quantized", "scale"))

    def table(self, kind):
        """Its whole numbers, their zero and their scale."""
        return [
            self.tensor(f"embeddings.{kind}_embeddings.weight_{part}") for part in ("quantized", "zero_point", "scale")
        ]

    def norm(self, name):
        norm = nn.LayerNorm(WIDTH, eps=1e-12)
        norm.load_state_dict({part: self.tensor(f"{name}.LayerNorm.{part}") for part in ("weight", "bias")})
        return norm


class _InWholeNumbers(torch.autograd.Function):
    """Has the exported network multiply in eight bits, as MiniLM itself does."""

    @staticmethod
    def forward(_, inputs, matrix, scale):
        return inputs @ (matrix * scale)

    @staticmethod
    def symbolic(graph, inputs, matrix, scale):
        product = graph.op("com.microsoft::DynamicQuantizeMatMul", inputs, matrix, scale)
        return product.setType(inputs.type().with_sizes([1, None, matrix.type().sizes()[1]]))


class _Adapted(nn.Module):
    """One of MiniLM's matrices, left as it is, plus a learned one of low rank (LoRA)."""

    def __init__(self, base, layer, part):
        super().__init__()
        matrix, scale = base.matrix(layer, part)
        self.register_buffer("borrowed", matrix)
        self.register_buffer("scale", scale)
        self.matrix = matrix * scale
        self.down, self.up = nn.Linear(matrix.shape[0], _RANK, bias=False), nn.Linear(_RANK, matrix.shape[1])
        nn.init.zeros_(self.up.weight)
        self.up.bias.data = base.tensor(f"encoder.layer.{layer}.{part}.bias")

    def forward(self, inputs):
        fixed = inputs @ self.matrix if self.training else _InWholeNumbers.apply(inputs, self.borrowed, self.scale)
        return fixed + self.up(self.down(inputs))


class _Layer(nn.Module):
    def __init__(self, base, layer):
        super().__init__()
        self.asking = nn.ModuleList(
            _Adapted(base, layer, f"attention.self.{each}") for each in ("query", "key", "value")
        )
        parts = ("attention.output.dense", "intermediate.dense", "output.dense")
        self.attended, self.wider, self.narrower = (_Adapted(base, layer, each) for each in parts)
        self.first, self.second = (
            base.norm(f"encoder.layer.{layer}.{each}") for each in ("attention.output", "output")
        )
        self.drop = nn.Dropout(0.05)

    def forward(self, tokens):
        heads = (each(tokens).view(len(tokens), -1, _HEADS, WIDTH // _HEADS).transpose(1, 2) for each in self.asking)
        attended = functional.scaled_dot_product_attention(*heads).transpose(1, 2).flatten(2)
        tokens = self.first(tokens + self.attended(attended))
        return self.second(tokens + self.drop(self.narrower(functional.gelu(self.wider(tokens)))))


class Encoder(nn.Module):
    def __init__(self, base, features, most_tokens):
        super().__init__()
        places, kinds = (
            (table.float() - zero) * scale for table, zero, scale in map(base.table, ("position", "token_type"))
        )
        table, self.zero, self.scale = base.table("word")
        self.register_buffer("borrowed", table)
        self.register_buffer("places", (places[:most_tokens] + kinds[0]).half())
        self.features = nn.Linear(features, WIDTH, bias=False)
        nn.init.normal_(self.features.weight, std=0.05)
        self.norm = base.norm("embeddings")
        self.layers = nn.Sequential(*(_Layer(base, layer) for layer in range(_LAYERS)))

    def forward(self, ids, features):
        words = (self.borrowed[ids].float() - self.zero.item()) * self.scale.item()
        return self.layers(self.norm(words + self.places[: ids.shape[1]].float()) + 3 * self.features(features))
