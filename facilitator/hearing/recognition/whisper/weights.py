"""Shares out a CTranslate2 model.bin: the decoder's weights for us, and the encoder's for CTranslate2."""

import io
import struct
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

_VERSION = 6
# By CTranslate2's number for each. The last is bfloat16, which NumPy lacks.
_TYPES = ("<f4", "i1", "<i2", "<i4", "<f2", "<u2")
_CORNER = 16


class Weights:
    """Each is mapped when it is asked for, so that only what is used is in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, tuple[int, str, tuple[int, ...]]] = {}
        with path.open("rb") as file:
            if (version := _number(file, "I")) != _VERSION:
                raise ValueError(f"its format is version {version}, not {_VERSION}")
            _name(file), _number(file, "I")
            self._head = file.tell()
            for _ in range(_number(file, "I")):
                name = _name(file)
                shape = tuple(_number(file, "I") for _ in range(_number(file, "B")))
                kind, size = _TYPES[_number(file, "B")], _number(file, "I")
                self._places[name] = (file.tell(), kind, shape)
                file.seek(size, 1)
            for _ in range(_number(file, "I")):
                alias, name = _name(file), _name(file)
                self._places[alias] = self._places[name]
                if f"{name}_scale" in self:
                    self._places[f"{alias}_scale"] = self._places[f"{name}_scale"]

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def without_decoder(self) -> bytes:
        """The file with each of the decoder's arrays cut to a corner, so that CTranslate2 holds no second copy."""
        slim = io.BytesIO()
        slim.write(np.fromfile(self._path, np.uint8, self._head).tobytes() + struct.pack("<I", len(self._places)))
        for name, (_, kind, shape) in self._places.items():
            kept = tuple(min(size, _CORNER) for size in shape) if name.startswith("decoder/") else shape
            data, key = self._stored(name, kept), name.encode() + b"\0"
            layout = f"<H{len(key)}sB{len(kept)}IBI"
            slim.write(struct.pack(layout, len(key), key, len(kept), *kept, _TYPES.index(kind), data.nbytes))
            slim.write(data.data)
        slim.write(struct.pack("<I", 0))  # No aliases.
        # Older versions of CTranslate2 crash on a file object.
        return slim.getvalue()

    def _stored(self, name: str, cut_to: tuple[int, ...] = ()) -> NDArray[Any]:
        offset, kind, whole = self._places[name]
        shape = cut_to or whole
        return np.asarray(np.memmap(self._path, kind, "r", offset, (int(np.prod(shape)),))).reshape(shape)

    def floats(self, name: str) -> NDArray[np.float32]:
        stored = self._stored(name)
        if stored.dtype == np.uint16:
            return (stored.astype(np.uint32) << 16).view(np.float32)
        return stored.astype(np.float32)

    def rounded(self, name: str) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        """A matrix in 8 bits, and the size of one step in each of its rows."""
        if self._places[name][1] == "i1":
            return self._stored(name), np.reciprocal(self.floats(f"{name}_scale"))
        matrix = self.floats(name)
        if f"{name}_scale" in self:
            matrix /= self.floats(f"{name}_scale")
        steps = np.maximum(np.maximum(matrix.max(axis=1), -matrix.min(axis=1)), 1e-12) / 127
        matrix /= steps[:, None]
        return np.rint(matrix, out=matrix).astype(np.int8), steps


def _number(file: BinaryIO, kind: str) -> int:
    return int(struct.unpack(f"<{kind}", file.read(struct.calcsize(kind)))[0])


def _name(file: BinaryIO) -> str:
    return file.read(_number(file, "H"))[:-1].decode()
