"""The two kinds of dropout of Dozat and Manning (2017). A rate of 0 turns them off."""

import torch
from torch import Tensor

from .packing import Packing


def sequence_dropout(items: Tensor, packing: Packing, rate: float) -> Tensor:
    """Drop features of `[items, width]` with one mask for all the items of a sequence."""
    if not rate:
        return items
    masks = items.new_empty(packing.count, items.shape[1]).bernoulli_(1 - rate) / (1 - rate)
    return items * masks[packing.owner]


def independent_dropout(parts: list[Tensor], rate: float) -> list[Tensor]:
    """Drop whole parts of each word's input, and scale up the parts that it has left."""
    if not rate:
        return parts
    kept = torch.empty(len(parts), len(parts[0]), 1, device=parts[0].device).bernoulli_(1 - rate)
    scales = kept * len(parts) / kept.sum(0).clamp(min=1)
    return [part * scale for part, scale in zip(parts, scales, strict=True)]
