"""A small BiLSTM that scores each word's BILUO tags."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.dropout import independent_dropout, sequence_dropout
from ..pytorch.lstm import BiLSTM
from ..pytorch.packing import Packing


class EntityRecognizer(nn.Module):
    def __init__(
        self,
        *,
        input_width: int,
        bottleneck_width: int,
        table_sizes: list[int],
        embed_width: int,
        lstm_width: int,
        tags: int,
    ) -> None:
        super().__init__()
        self.bottleneck = nn.Linear(input_width, bottleneck_width)
        self.tables = nn.ModuleList(nn.Embedding(size, embed_width) for size in table_sizes)
        for parameter in self.tables.parameters():
            nn.init.normal_(parameter, std=0.05)
        self.lstm = BiLSTM(bottleneck_width + embed_width, lstm_width, depth=1)
        self.output = nn.Linear(lstm_width, tags)

    def forward(
        self,
        encoded: Tensor,
        features: NDArray[np.int64],
        lengths: NDArray[np.int64],
        dropout: float = 0.0,
    ) -> list[Tensor]:
        """From `[e ; h]` and `[words, tables]` ids, `[words, tags]` scores."""
        packing = Packing(lengths, encoded.device)
        ids = torch.as_tensor(features, device=encoded.device)
        parts = [table(column) for table, column in zip(self.tables, ids.T, strict=True)]
        embedded = torch.stack(independent_dropout(parts, dropout)).sum(0)
        projected = self.bottleneck(sequence_dropout(encoded, packing, dropout))
        inputs = torch.tanh(torch.cat([projected, embedded], dim=1))
        states = self.lstm(sequence_dropout(inputs, packing, dropout), packing)
        return [self.output(sequence_dropout(states, packing, dropout))]
