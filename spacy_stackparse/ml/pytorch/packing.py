"""A `Grid` for tensors."""

import torch
from torch import Tensor

from ..grid import Grid, Ints

# Few distinct shapes mean that oneDNN can reuse its compiled kernels.
_COLUMN_STEP = 8


class Packing:
    def __init__(self, lengths: Ints, device: torch.device) -> None:
        grid = Grid(lengths, gap=1, column_step=_COLUMN_STEP)
        self.rows, self.columns, self.count = grid.rows, grid.columns, len(lengths)
        self.owner, self.position, self.slots, self.first, self.last = (
            torch.as_tensor(indices, device=device)
            for indices in (grid.owner, grid.position, grid.slots, grid.first, grid.last)
        )

    def pack(self, items: Tensor) -> Tensor:
        """`[items, width]` to `[rows, columns, width]`, with zeros in the empty slots."""
        grid = items.new_zeros(self.rows * self.columns, items.shape[1])
        return grid.index_copy_(0, self.slots, items).view(self.rows, self.columns, -1)

    def unpack(self, grid: Tensor) -> Tensor:
        """`[rows, columns, width]` to `[items, width]`."""
        return grid.flatten(0, 1).index_select(0, self.slots)
