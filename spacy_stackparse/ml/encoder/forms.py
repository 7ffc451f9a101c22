"""What the encoder reads of a word's form."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# Static vectors come at any scale; at this length they weigh about as much as the other inputs.
VECTOR_NORM = 8.0


@dataclass
class Forms:
    """The distinct word forms of a batch."""

    word_ids: NDArray[np.int64]  # [forms]
    char_ids: NDArray[np.int64]  # [characters of all forms]
    char_counts: NDArray[np.int64]  # [forms]
    vectors: NDArray[np.float32] | None  # [forms, vector_width]
    folded_ids: NDArray[np.int64] | None  # [forms]
