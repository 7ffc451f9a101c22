"""Word representations from a transformer (Zhang et al., section 4.1), or from its states."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.trainer import use_one_thread_in_workers
from .pieces import Pieces

# Stands in for the masks and the transformer's own dropout, which cached states lack.
_CACHED_DROPOUT = 0.15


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

    def forward(
        self, _: None, source: list[Pieces] | NDArray[np.float16], words: int, dropout: float = 0.0
    ) -> list[Tensor]:
        """`[words, width]`: a mix of all the layers, from pieces or from what `read` gave."""
        weights = self._mix()
        if not isinstance(source, list):
            layers = torch.as_tensor(source, device=weights.device).unbind(1)
            mixed = torch.stack(
                [w * layer.float() for w, layer in zip(weights, layers, strict=True)]
            )
            return [self.projection(F.dropout(mixed.sum(0), _CACHED_DROPOUT, self.training))]
        mix = partial(torch.tensordot, weights, dims=1)
        return [self.projection(self._pool(source, words, mix, masked=self.training))]

    @torch.no_grad()
    def read(self, batches: list[Pieces], words: int) -> NDArray[np.float16]:
        """`[words, layers, hidden]` in half precision, free of masks and dropout."""
        use_one_thread_in_workers()
        self.transformer.eval()
        pooled = self._pool(batches, words, lambda s: s.transpose(0, 1).flatten(1), masked=False)
        self.transformer.train(self.training)
        return pooled.view(words, len(self.layer_weights), -1).half().cpu().numpy()

    def _pool(
        self, batches: list[Pieces], words: int, combine: Callable[[Tensor], Tensor], masked: bool
    ) -> Tensor:
        """Each word's mean of what `combine` makes of `[layers, pieces, hidden]`."""
        device = self.layer_weights.device
        nothing = torch.zeros(
            len(self.layer_weights), 0, self.projection.in_features, device=device
        )
        sums = torch.zeros(words, combine(nothing).shape[1], device=device)
        counts = torch.zeros(words, device=device)
        for batch in batches:
            ids, word = (torch.as_tensor(a, device=device) for a in (batch.ids, batch.word))
            real = word >= 0
            if masked and self.mask_id is not None:
                hidden = torch.rand(ids.shape, device=device) < self.mask_rate
                ids = ids.masked_fill(hidden & real, self.mask_id)
            layers = self.transformer(
                input_ids=ids,
                attention_mask=torch.as_tensor(batch.attended, device=device).long(),
                output_hidden_states=True,
            ).hidden_states[1:]
            combined = combine(torch.stack([layer[real] for layer in layers]))
            sums.index_add_(0, word[real], combined.float())
            counts += torch.bincount(word[real], minlength=words)
        return sums / counts.clamp(min=1)[:, None]

    def _mix(self) -> Tensor:
        weights: Tensor = self.layer_weights
        if self.training:
            dropped = torch.rand_like(weights) < self.layer_dropout
            weights = weights.masked_fill(dropped & ~dropped.all(), -torch.inf)
        return weights.softmax(0)


class Projection(nn.Module):
    mix: Tensor
    mean: Tensor
    scale: Tensor

    def __init__(self, *, mixes: int, depth: int, state_width: int, width: int) -> None:
        super().__init__()
        self.register_buffer("mix", torch.zeros(mixes, depth))
        self.register_buffer("mean", torch.zeros(mixes * state_width))
        self.register_buffer("scale", torch.ones(mixes * state_width))
        self.projection = nn.Linear(mixes * state_width, width, bias=False)

    def forward(self, states: Tensor, dropout: float = 0.0) -> list[Tensor]:
        standard = (states.detach() - self.mean) * self.scale
        return [self.projection(nn.functional.dropout(standard, dropout))]
