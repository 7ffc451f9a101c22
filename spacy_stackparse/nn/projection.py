"""From a frozen transformer's states to an input of the encoder."""

import torch
from torch import Tensor, nn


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
