"""A network's weights, as plain named arrays."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ..errors import InputError

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Weights:
    """`sizes` are the settings that give the network its shape, and so the arrays theirs."""

    sizes: Mapping[str, Any]
    arrays: Arrays

    def in_precision(self, dtype: type) -> "Weights":
        """Integer arrays stay as they are."""
        arrays = {
            name: array.astype(dtype, copy=False) if array.dtype.kind == "f" else array
            for name, array in self.arrays.items()
        }
        return Weights(self.sizes, arrays)


def arrays_to_bytes(arrays: Arrays) -> bytes:
    """As safetensors, which unlike a pickle can't hold code."""
    return safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in arrays.items()})


def arrays_from_bytes(saved: bytes) -> dict[str, NDArray[Any]]:
    try:
        return safetensors.numpy.load(saved)
    except safetensors.SafetensorError as error:
        raise InputError(f"A component's weights are damaged: {error}") from None
