"""Word representations from a transformer, as in section 4.1 of Zhang et al."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn


@dataclass
class Pieces:
    """A padded batch of windows of word pieces."""

    ids: NDArray[np.int64]  # [windows, pieces]
    attended: NDArray[np.bool_]  # [windows, pieces]
    word: NDArray[np.int64]  # [windows, pieces]; -1 for special tokens and padding


class WordTransformer(nn.Module):
    def __init__(
        self,
        transformer: Any,
        *,
        width: int,
        layer_dropout: float,
        mask_rate: float,
        mask_id: int | None,
    ) -> None:
        super().__init__()
        self.transformer = transformer
        self.layer_weights = nn.Parameter(torch.zeros(transformer.config.num_hidden_layers))
        self.projection = nn.Linear(transformer.config.hidden_size, width, bias=False)
        self.layer_dropout, self.mask_rate, self.mask_id = layer_dropout, mask_rate, mask_id

    def forward(self, _: None, batches: list[Pieces], words: int, dropout: float) -> list[Tensor]:
        """`[words, width]`: the mean over each word's pieces of a mix of all the layers."""
        device = self.layer_weights.device
        weights = self._mix()
        sums = torch.zeros(words, self.projection.in_features, device=device)
        counts = torch.zeros(words, device=device)
        for batch in batches:
            ids, word = (torch.as_tensor(a, device=device) for a in (batch.ids, batch.word))
            real = word >= 0
            if self.training and self.mask_id is not None:
                hidden = torch.rand(ids.shape, device=device) < self.mask_rate
                ids = ids.masked_fill(hidden & real, self.mask_id)
            layers = self.transformer(
                input_ids=ids,
                attention_mask=torch.as_tensor(batch.attended, device=device).long(),
                output_hidden_states=True,
            ).hidden_states[1:]
            mixed = (weights[:, None, None] * torch.stack([layer[real] for layer in layers])).sum(0)
            sums = sums.index_add(0, word[real], mixed.float())
            counts += torch.bincount(word[real], minlength=words)
        return [self.projection(sums / counts.clamp(min=1)[:, None])]

    def _mix(self) -> Tensor:
        weights: Tensor = self.layer_weights
        if self.training:
            dropped = torch.rand_like(weights) < self.layer_dropout
            weights = weights.masked_fill(dropped & ~dropped.all(), -torch.inf)
        return weights.softmax(0)
