"""What learns on a frozen transformer: a projection, and low-rank adapters (Hu et al. 2022)."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from thinc.api import get_torch_default_device
from torch import Tensor, nn

from ..runtime.graph import Array, Graph
from ..runtime.session import Session
from ..weights import Arrays
from .bert_graph import PRODUCTS, product
from .pieces import Window


class Upper(NamedTuple):
    """What the adapted layers need of a batch, beside the states below them."""

    layers: list["FrozenLayer"]
    windows: list[Window]
    words: int


class Projection(nn.Module):
    mix: Tensor
    mean: Tensor
    scale: Tensor

    def __init__(
        self, *, mixes: int, depth: int, state_width: int, width: int, adapters: Sequence = ()
    ) -> None:
        """`adapters` is the sizes of `AdaptedLayers`."""
        super().__init__()
        self.register_buffer("mix", torch.zeros(mixes, depth))
        self.register_buffer("mean", torch.zeros(mixes * state_width))
        self.register_buffer("scale", torch.ones(mixes * state_width))
        self.projection = nn.Linear(mixes * state_width, width, bias=False)
        self.adapters = AdaptedLayers(state_width, *adapters) if adapters else None

    def forward(self, states: Tensor, upper: Upper | None, dropout: float = 0.0) -> list[Tensor]:
        """From the words' mixes or, with adapters, from the pieces' states below those."""
        states = states.detach()
        if self.adapters is not None:
            states = self.adapters(states, self.mix, upper)
        return [self.projection(F.dropout((states - self.mean) * self.scale, dropout))]


def lower_mix(mix: Array, layers: int) -> Array:
    """What the adapted layers need of the lowest: the last one's states, and each mix so far."""
    below = mix[:, :layers]
    return np.vstack([np.eye(layers, dtype=mix.dtype)[-1], below[below.any(axis=1)]])


class FrozenLayer:
    """On a CPU its products are in int8, forwards and backwards, which takes half the time."""

    def __init__(self, arrays: Arrays, config: Mapping[str, Any], moments: Array) -> None:
        self.heads, self._epsilon = (
            config["num_attention_heads"],
            config.get("layer_norm_eps", 1e-12),
        )
        device = get_torch_default_device()
        self._tensors = {name: torch.as_tensor(a, device=device) for name, a in arrays.items()}
        self._sessions = {}
        for name in PRODUCTS if device.type == "cpu" else ():
            forward, backward = Graph(int8=True), Graph(int8=True)
            output = product(forward, arrays, moments, name, forward.input())
            rows, weight = backward.quantise(backward.input()), self._tensors.pop(f"{name}.weight")
            gradient = backward.rescale(backward.product(rows.values, weight.numpy().T), rows)
            self._sessions[name] = forward.compile([output]), backward.compile([gradient])

    def linear(self, name: str, rows: Tensor) -> Tensor:
        if self._sessions:
            return _InRuntime.apply(rows, *self._sessions[name])
        return F.linear(rows, self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"])

    def normalise(self, prefix: str, rows: Tensor) -> Tensor:
        scale, shift = (self._tensors[f"{prefix}LayerNorm.{part}"] for part in ("weight", "bias"))
        return F.layer_norm(rows, scale.shape, scale, shift, self._epsilon)


class _InRuntime(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, forward: Session, backward: Session) -> Tensor:
        context.session = backward
        return torch.from_numpy(forward(rows.detach().numpy())[0])

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Any:
        # Quantising has a least range, far above a gradient's.
        size = gradient.abs().amax(dim=1, keepdim=True) + 1e-20
        return torch.from_numpy(context.session((gradient / size).numpy())[0]) * size, None, None


class _Adapter(nn.Module):
    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.empty(rank, inputs).uniform_(-1, 1) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))


class _AdaptedLayer(nn.ModuleList):
    """An adapter for each of `PRODUCTS`."""

    def forward(self, states: Tensor, frozen: FrozenLayer, lengths: list[int]) -> Tensor:
        def linear(name: str, rows: Tensor) -> Tensor:
            adapter: Any = self[PRODUCTS.index(name)]
            return frozen.linear(name, rows).addmm_(rows @ adapter.down.T, adapter.up.T)

        def attend(roles: Tensor) -> Tensor:
            query, key, value = roles.view(1, len(roles), 3, frozen.heads, -1).permute(
                2, 0, 3, 1, 4
            )
            return F.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1).flatten(1)

        context = torch.cat([attend(window) for window in linear("roles", states).split(lengths)])
        change = linear("attention.output.dense", context)
        states = frozen.normalise("attention.output.", states + change)
        change = linear("output.dense", F.gelu(linear("intermediate.dense", states)))
        return frozen.normalise("output.", states + change)


class AdaptedLayers(nn.ModuleList):
    def __init__(self, width: int, inner_width: int, layers: int, rank: int) -> None:
        shapes = (width, 3 * width), (width, width), (width, inner_width), (inner_width, width)
        super().__init__(
            _AdaptedLayer(_Adapter(*shape, rank) for shape in shapes) for _ in range(layers)
        )

    def forward(self, lower: Tensor, mix: Tensor, upper: Upper) -> Tensor:
        """From each piece's `lower_mix` to `[words, mixes * width]`, as `Reader.read` gives."""
        begun = mix[:, : -len(self)].any(dim=1).tolist()
        states, *parts = lower.chunk(1 + sum(begun), dim=1)
        mixes = [parts.pop(0) if is_begun else torch.zeros_like(states) for is_begun in begun]
        lengths = list(map(len, upper.windows))
        for layer, frozen, weights in zip(self, upper.layers, mix.T[-len(self) :], strict=True):
            states = layer(states.contiguous(), frozen, lengths)
            mixes = [m + w * states if w else m for m, w in zip(mixes, weights, strict=True)]
        # The special tokens go into a first row, which is then left out.
        rows = torch.tensor([word + 1 for w in upper.windows for _, word in w], device=mix.device)
        pieces = torch.cat(mixes, dim=1)
        sums = pieces.new_zeros(upper.words + 1, pieces.shape[1]).index_add(0, rows, pieces)
        return (sums / rows.bincount(minlength=len(sums)).clamp(min=1)[:, None])[1:]
