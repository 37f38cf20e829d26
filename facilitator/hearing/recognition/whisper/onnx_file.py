"""Writes the few parts of the ONNX format that the decoder needs. Importing the onnx package takes most of a second.

The numbers are those of the fields in onnx.proto.
"""

import struct
from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import NDArray

_TYPES = {"float32": 1, "uint8": 2, "int64": 7}
_IR_VERSION = 8

Attribute = int | float | list[int]


def _varint(number: int) -> bytes:
    number &= 2**64 - 1
    written = bytearray()
    while number > 127:
        written.append(number & 127 | 128)
        number >>= 7
    return bytes([*written, number])


def _field(number: int, *values: int | float | str | bytes) -> bytes:
    written = []
    for value in values:
        if isinstance(value, int):
            written += [_varint(number << 3), _varint(value)]
        elif isinstance(value, float):
            written += [_varint(number << 3 | 5), struct.pack("<f", value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            written += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(written)


def tensor(name: str, value: NDArray[Any], external: bool = False) -> bytes:
    head = _field(1, *value.shape) + _field(2, _TYPES[value.dtype.name]) + _field(8, name)
    if external:
        return head + _field(13, _field(1, "location") + _field(2, name)) + _field(14, 1)
    return head + _field(9, value.tobytes())


def node(operator: str, domain: str, inputs: Iterable[str], output: str, attributes: Mapping[str, Attribute]) -> bytes:
    written = _field(5, *(_field(1, name) + _attribute(value) for name, value in attributes.items()))
    return _field(1, *inputs) + _field(2, output) + _field(4, operator) + written + _field(7, domain)


def _attribute(value: Attribute) -> bytes:
    if isinstance(value, list):
        return _field(8, *value) + _field(20, 7)
    return _field(3, value) + _field(20, 2) if isinstance(value, int) else _field(2, value) + _field(20, 1)


def _floats(name: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, _TYPES["float32"])))


def model(
    nodes: Iterable[bytes],
    constants: Iterable[bytes],
    inputs: Iterable[str],
    outputs: Iterable[str],
    versions: Mapping[str, int],
) -> bytes:
    """Its inputs and outputs are floats of any shape."""
    graph = _field(1, *nodes) + _field(2, "graph") + _field(5, *constants)
    graph += _field(11, *map(_floats, inputs)) + _field(12, *map(_floats, outputs))
    imports = (_field(1, domain) + _field(2, version) for domain, version in versions.items())
    return _field(1, _IR_VERSION) + _field(7, graph) + _field(8, *imports)
