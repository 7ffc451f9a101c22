"""A small BiLSTM that finds the words that open a sentence."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.dropout import independent_dropout, sequence_dropout
from ..pytorch.lstm import BiLSTM
from ..pytorch.packing import Packing


class Splitter(nn.Module):
    def __init__(
        self, *, table_sizes: list[int], embed_width: int, width: int, word_classes: int
    ) -> None:
        super().__init__()
        self.tables = nn.ModuleList(nn.Embedding(size, embed_width) for size in table_sizes)
        for parameter in self.tables.parameters():
            nn.init.normal_(parameter, std=0.05)
        self.lstm = BiLSTM(embed_width, width, depth=1)
        self.boundary = nn.Sequential(
            nn.Linear(2 * width, width), nn.LeakyReLU(0.1), nn.Linear(width, 2)
        )
        self.word_class = nn.Linear(width, word_classes)

    def forward(
        self, _: None, features: NDArray[np.int64], lengths: NDArray[np.int64], dropout: float = 0.0
    ) -> list[Tensor]:
        """From `[words, tables]` ids: `[words, 2]` boundary scores and `[words, classes]`."""
        device = self.word_class.weight.device
        ids, packing = torch.as_tensor(features, device=device), Packing(lengths, device)
        parts = [table(column) for table, column in zip(self.tables, ids.T, strict=True)]
        embedded = torch.stack(independent_dropout(parts, dropout)).sum(0)
        states = self.lstm(sequence_dropout(embedded, packing, dropout), packing)
        states = sequence_dropout(states, packing, dropout)
        before = states.roll(1, dims=0) * (packing.position > 0)[:, None]
        return [self.boundary(torch.cat([before, states], dim=1)), self.word_class(states)]
