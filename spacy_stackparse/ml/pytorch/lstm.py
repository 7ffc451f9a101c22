"""A bidirectional LSTM over packed sequences."""

import torch
from torch import Tensor, nn

from .dropout import sequence_dropout
from .packing import Packing

# Shuts a sigmoid gate far below float32 precision, yet stays clear of slow denormal numbers.
_SHUT = -60.0


class BiLSTM(nn.Module):
    """Equal to running `nn.LSTM(bidirectional=True)` on each sequence alone.

    An extra input marks the grid's empty slots. Its fixed weights shut the input and forget
    gates, which clears the state between two sequences of a row.
    """

    def __init__(self, input_width: int, width: int, depth: int) -> None:
        """`width` counts both directions. With a `depth` of 0 the input passes through."""
        super().__init__()
        self.layers = nn.ModuleList(
            nn.LSTM(width if i else input_width, width // 2, bidirectional=True)
            for i in range(depth)
        )
        for name, parameter in self.layers.named_parameters():
            if "bias" in name:
                nn.init.zeros_(parameter)
        self.width = width if depth else input_width

    def forward(self, items: Tensor, packing: Packing, dropout: float = 0.0) -> Tensor:
        """`[items, input_width]` to `[items, width]`; `dropout` applies between the layers."""
        empty = 1 - packing.pack(items.new_ones(len(items), 1))
        for i, layer in enumerate(self.layers):
            items = sequence_dropout(items, packing, dropout if i else 0.0)
            grid = torch.cat([packing.pack(items), empty.to(items.dtype)], dim=2)
            items = packing.unpack(self._run(layer, grid))
        return items

    def _run(self, layer: nn.Module, grid: Tensor) -> Tensor:
        weights: list[Tensor] = list(layer.parameters())
        hidden = self.width // 2
        shut = weights[0].new_zeros(4 * hidden, 1)
        shut[: 2 * hidden] = _SHUT
        for input_weights in (0, 4):
            weights[input_weights] = torch.cat([weights[input_weights], shut], dim=1)
        if torch.is_autocast_enabled(grid.device.type):
            precision = torch.get_autocast_dtype(grid.device.type)
            grid, weights = grid.to(precision), [weight.to(precision) for weight in weights]
        start = grid.new_zeros(2, len(grid), hidden)
        return torch.lstm(grid, (start, start), weights, True, 1, 0.0, self.training, True, True)[0]
