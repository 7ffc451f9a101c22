"""A BiLSTM over characters, which scores the gap before each."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.dropout import sequence_dropout
from ..pytorch.lstm import BiLSTM
from ..pytorch.packing import Packing


class Segmenter(nn.Module):
    def __init__(
        self, *, rows: int, embed_width: int, state_width: int, projected_width: int, width: int
    ) -> None:
        """A `state_width` of 0 is for reading no transformer."""
        super().__init__()
        self.table = nn.EmbeddingBag(rows, embed_width, mode="sum", padding_idx=0)
        nn.init.normal_(self.table.weight[1:], std=0.1)
        self.projection = nn.Linear(state_width, projected_width) if state_width else None
        self.lstm = BiLSTM(embed_width + projected_width * bool(state_width), width, depth=1)
        self.gap = nn.Sequential(
            nn.Linear(2 * width, width // 2), nn.LeakyReLU(0.1), nn.Linear(width // 2, 3)
        )

    def forward(
        self,
        _: None,
        features: NDArray[np.int64],
        lengths: NDArray[np.int64],
        pieces: NDArray[np.float32],
        piece_of_char: NDArray[np.int64],
        dropout: float = 0.0,
    ) -> list[Tensor]:
        """From `[characters, features]` rows and `[pieces, state_width]` to `[characters, 3]`."""
        device = self.table.weight.device
        packing = Packing(lengths, device)
        inputs = self.table(torch.as_tensor(features, device=device))
        if self.projection is not None:
            projected = self.projection(torch.as_tensor(pieces, device=device))
            spread = projected.index_select(0, torch.as_tensor(piece_of_char, device=device))
            inputs = torch.cat([inputs, spread], dim=1)
        states = self.lstm(sequence_dropout(inputs, packing, dropout), packing)
        states = sequence_dropout(states, packing, dropout)
        return [self.gap(torch.cat([states.roll(1, dims=0), states], dim=1))]
