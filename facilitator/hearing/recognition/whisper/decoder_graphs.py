"""Whisper's decoder as onnxruntime graphs, built from the weights that CTranslate2 runs.

CTranslate2 scores each text from scratch. These graphs take an attention mask, so that texts can share what they have
in common: the audio, the prompt and their first words.
"""

import mmap
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from facilitator.hearing.recognition.whisper import onnx_file
from facilitator.hearing.recognition.whisper.weights import Weights

HEAD_WIDTH = 64
_OWN = "com.microsoft"
_OWN_OPERATORS = {"DynamicQuantizeMatMul", "Gelu", "FusedMatMul"}


class _Graph:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._nodes: list[bytes] = []
        self._inputs: list[str] = []
        self._constants: list[bytes] = []
        self._matrices: dict[str, NDArray[Any]] = {}

    def input(self, name: str) -> str:
        self._inputs.append(name)
        return name

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(onnx_file.tensor(name, value))
        return name

    def matrix(self, value: NDArray[np.uint8]) -> str:
        """Handed over beside the graph, which saves copying it three times."""
        name = f"matrix{len(self._matrices)}"
        self._constants.append(onnx_file.tensor(name, value, external=True))
        self._matrices[name] = value
        return name

    def apply(self, operator: str, *inputs: str, **attributes: onnx_file.Attribute) -> str:
        output = f"value{len(self._nodes)}"
        domain = _OWN if operator in _OWN_OPERATORS else ""
        self._nodes.append(onnx_file.node(operator, domain, inputs, output, attributes))
        return output

    def norm(self, x: str, name: str) -> str:
        gamma, beta = (self.constant(self.weights.floats(f"{name}/layer_norm/{part}")) for part in ("gamma", "beta"))
        return self.apply("LayerNormalization", x, gamma, beta)

    def linear(self, x: str, name: str) -> str:
        matrix, steps = self.weights.rounded(f"{name}/weight")
        # Unsigned, since the signed product overflows on processors without VNNI.
        unsigned = self.matrix(_transposed(matrix.view(np.uint8) ^ np.uint8(128)))
        # The operator rounds all rows to one scale, and one token's outliers would blur every other.
        size = self.apply("ReduceMax", self.apply("Abs", x), axes=[-1])
        zero = self.constant(np.array(128, np.uint8))
        y = self.apply("DynamicQuantizeMatMul", self.apply("Div", x, size), unsigned, self.constant(steps), zero)
        y = self.apply("Mul", y, size)
        bias = f"{name}/bias"
        return self.apply("Add", y, self.constant(self.weights.floats(bias))) if bias in self.weights else y

    def heads(self, x: str, parts: int) -> list[str]:
        """(tokens, parts x width) -> for each part, (heads, tokens, 64)."""
        x = self.apply("Reshape", x, self.constant(np.array([0, parts, -1, HEAD_WIDTH], np.int64)))
        x = self.apply("Transpose", x, perm=[1, 2, 0, 3])
        return [self.apply("Gather", x, self.constant(np.array(part, np.int64))) for part in range(parts)]

    def shares(self, queries: str, keys: str, mask: str | None = None, turned: bool = False) -> str:
        likeness = self.apply("FusedMatMul", queries, keys, alpha=HEAD_WIDTH**-0.5, transB=int(not turned))
        return self.apply("Softmax", self.apply("Add", likeness, mask) if mask else likeness)

    def mix(self, shares: str, values: str) -> str:
        mixed = self.apply("Transpose", self.apply("MatMul", shares, values), perm=[1, 0, 2])
        return self.apply("Reshape", mixed, self.constant(np.array([0, -1], np.int64)))

    def session(self, outputs: Sequence[str], threads: int) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False
        # An arena keeps the most that it ever needed, and each graph would have its own.
        options.enable_cpu_mem_arena = False
        # Idle threads would otherwise spin, which costs processor time and gains no speed.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        matrices = [onnxruntime.OrtValue.ortvalue_from_numpy(value) for value in self._matrices.values()]
        if matrices:
            options.add_external_initializers(list(self._matrices), matrices)
        model = onnx_file.model(self._nodes, self._constants, self._inputs, outputs, {"": 17, _OWN: 1})
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _transposed(matrix: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """In strips that fit the processor's cache, which is several times as fast."""
    # onnxruntime copies it. Memory that is mapped then goes back to the system, where the heap's would leave holes.
    turned = np.frombuffer(mmap.mmap(-1, matrix.size), np.uint8).reshape(matrix.shape[::-1])
    for row in range(0, len(matrix), 64):
        turned[:, row : row + 64] = matrix[row : row + 64].T
    return turned


def layer_count(weights: Weights) -> int:
    return next(index for index in range(1000) if f"decoder/layer_{index}/ffn/linear_0/weight" not in weights)


def audio_graph(weights: Weights, threads: int) -> Any:
    """The encoder's states -> each layer's keys and values for them."""
    graph = _Graph(weights)
    states = graph.input("states")
    outputs = []
    for index in range(layer_count(weights)):
        keys, values = graph.heads(graph.linear(states, f"decoder/layer_{index}/attention/linear_1"), 2)
        outputs += [graph.apply("Transpose", keys, perm=[0, 2, 1]), values]
    return graph.session(outputs, threads)


def text_graph(weights: Weights, heads: Sequence[Sequence[int]], threads: int) -> Any:
    """New tokens, what each may look at, and the keys and values so far -> their states, their gaze, the longer past.

    The gaze is the attention to the audio of those `heads`, by layer and number, that follow the speech.
    """
    graph = _Graph(weights)
    x, mask = graph.input("tokens"), graph.input("mask")
    past, following = [], []
    for index in range(layer_count(weights)):
        at = f"decoder/layer_{index}/self_attention"
        queries, *new = graph.heads(graph.linear(graph.norm(x, at), f"{at}/linear_0"), 3)
        keys, values = (graph.apply("Concat", graph.input(f"past{2 * index + i}"), new[i], axis=1) for i in (0, 1))
        past += [keys, values]
        x = graph.apply("Add", x, graph.linear(graph.mix(graph.shares(queries, keys, mask), values), f"{at}/linear_1"))

        at = f"decoder/layer_{index}/attention"
        (queries,) = graph.heads(graph.linear(graph.norm(x, at), f"{at}/linear_0"), 1)
        keys, values = (graph.input(f"audio{2 * index + i}") for i in (0, 1))
        shares = graph.shares(queries, keys, turned=True)
        x = graph.apply("Add", x, graph.linear(graph.mix(shares, values), f"{at}/linear_2"))
        following += [
            graph.apply("Gather", shares, graph.constant(np.array(h, np.int64))) for i, h in heads if i == index
        ]

        at = f"decoder/layer_{index}/ffn"
        wide = graph.apply("Gelu", graph.linear(graph.norm(x, at), f"{at}/linear_0"))
        x = graph.apply("Add", x, graph.linear(wide, f"{at}/linear_1"))
    return graph.session([graph.norm(x, "decoder"), graph.apply("Sum", *following), *past], threads)


def vocabulary_graph(weights: Weights, threads: int) -> Any:
    """States -> a logit for every token."""
    graph = _Graph(weights)
    return graph.session([graph.linear(graph.input("states"), "decoder/projection")], threads)


def product_graph(weights: Weights, threads: int) -> Any:
    """States and some tokens' rows -> their logits. NumPy's own product leaves its threads spinning."""
    graph = _Graph(weights)
    product = graph.apply("FusedMatMul", graph.input("states"), graph.input("rows"), transB=1)
    return graph.session([product], threads)
