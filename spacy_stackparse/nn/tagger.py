"""One two-layer MLP for each tagset (Zhang et al., section 2.2)."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from .dropout import sequence_dropout
from .packing import Packing


class TagHeads(nn.Module):
    def __init__(self, *, state_width: int, hidden_width: int, tag_counts: list[int]) -> None:
        super().__init__()
        self.state_width = state_width
        self.heads = nn.ModuleList(
            nn.Sequential(
                nn.Linear(state_width, hidden_width),
                nn.LeakyReLU(0.1),
                nn.Linear(hidden_width, count),
            )
            for count in tag_counts
        )

    def forward(self, encoded: Tensor, lengths: NDArray[np.int64], dropout: float) -> list[Tensor]:
        """From `[e ; h]`, a `[words, tags]` matrix of scores for each head."""
        states = encoded[:, -self.state_width :]
        if dropout:
            states = sequence_dropout(states, Packing(lengths, states.device), dropout)
        return [head(states) for head in self.heads]
