"""A two-layer classifier for each tagset (Zhang et al., section 2.2)."""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.dropout import sequence_dropout
from ..pytorch.packing import Packing


class Tagger(nn.Module):
    def __init__(self, *, state_width: int, hidden_width: int, tag_counts: list[int]) -> None:
        super().__init__()
        self.state_width = state_width
        # The classifiers. Saved weights have this name.
        self.heads = nn.ModuleList(
            nn.Sequential(
                nn.Linear(state_width, hidden_width),
                nn.LeakyReLU(0.1),
                nn.Linear(hidden_width, count),
            )
            for count in tag_counts
        )

    def forward(
        self, encoded: Tensor, lengths: NDArray[np.int64], dropout: float = 0.0
    ) -> list[Tensor]:
        """From `[e ; h]`, a `[words, tags]` matrix of scores for each tagset."""
        states = _states(encoded, self.state_width, lengths, dropout)
        return [classifier(states) for classifier in self.heads]


class JointTagger(nn.Module):
    """One hidden layer serves all the tagsets."""

    def __init__(self, *, state_width: int, hidden_width: int, tag_counts: list[int]) -> None:
        super().__init__()
        self.hidden = nn.Linear(state_width, hidden_width)
        self.heads = nn.ModuleList(nn.Linear(hidden_width, count) for count in tag_counts)

    def forward(
        self, encoded: Tensor, lengths: NDArray[np.int64], dropout: float = 0.0
    ) -> list[Tensor]:
        states = _states(encoded, self.hidden.in_features, lengths, dropout)
        hidden = nn.functional.leaky_relu(self.hidden(states), 0.1)
        return [classifier(hidden) for classifier in self.heads]


def _states(encoded: Tensor, width: int, lengths: NDArray[np.int64], dropout: float) -> Tensor:
    states = encoded[:, -width:]
    return sequence_dropout(states, Packing(lengths, states.device), dropout) if dropout else states
