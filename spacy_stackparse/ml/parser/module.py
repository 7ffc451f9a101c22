"""The biaffine parser (Zhang et al., section 2.3), and a cheaper form of it."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from ..grid import Ints
from ..pytorch.dropout import independent_dropout, sequence_dropout
from ..pytorch.lstm import BiLSTM
from ..pytorch.packing import Packing

_UNTAGGED_SHARE = 0.1


class _Parser(nn.Module):
    """What the parsers share, from the BiLSTM's input to the scores of arcs."""

    root: Tensor

    def _add_scorers(self, lstm: BiLSTM, arc_width: int, label_width: int) -> None:
        self.lstm = lstm
        self.role_widths = [arc_width, arc_width, label_width, label_width]
        self.roles = nn.Linear(lstm.width, sum(self.role_widths))
        # The bias is the 1 that equation 4 appends to the dependent.
        self.arc = _starting_at_zero(arc_width, arc_width)

    def forward(
        self, encoded: Tensor, tag_ids: list[Ints], lengths: Ints, head_rows: Ints, dropout: float
    ) -> list[Tensor]:
        """The arc scores, and the label scores for the heads in those rows of `score_arcs`."""
        arcs, dependents, heads = self.score_arcs(encoded, tag_ids, lengths, dropout)
        chosen = heads.index_select(0, torch.as_tensor(head_rows, device=encoded.device))
        return [arcs, *self.score_labels(dependents, chosen)]

    def score_arcs(
        self, encoded: Tensor, tag_ids: list[Ints], lengths: Ints, dropout: float = 0.0
    ) -> list[Tensor]:
        """Scores `[words, longest + 1]`, and what `score_labels` reads of dependents and heads.

        A column is a position in the word's own sentence, where 0 is the root. The heads have a
        row for the root before each sentence's words.
        """
        packing = Packing(lengths + 1, encoded.device)
        words = packing.position.nonzero().squeeze(1)
        inputs = self._inputs(encoded, tag_ids, lengths, dropout)
        rooted = self.root.repeat(len(packing.position), 1).index_copy_(0, words, inputs)
        states = sequence_dropout(
            self.lstm(self._squash(rooted), packing, dropout), packing, dropout
        )
        roles = sequence_dropout(leaky_relu(self.roles(states), 0.1), packing, dropout)
        arc_dependent, arc_head, label_dependent, label_head = roles.split(self.role_widths, dim=1)
        arcs = _pair(self.arc(arc_dependent), arc_head, packing, words, int(lengths.max()))
        return [arcs, label_dependent.index_select(0, words), label_head.contiguous()]

    def score_labels(self, dependent: Tensor, head: Tensor) -> list[Tensor]:
        """`[arcs, labels]`"""
        raise NotImplementedError

    def _inputs(
        self, encoded: Tensor, tag_ids: list[Ints], lengths: Ints, dropout: float
    ) -> Tensor:
        raise NotImplementedError

    def _squash(self, inputs: Tensor) -> Tensor:
        return inputs


class BiaffineParser(_Parser):
    def __init__(
        self,
        *,
        input_width: int,
        state_width: int,
        reads_input: bool,
        reads_states: bool,
        tag_counts: list[int],
        tag_width: int,
        lstm_width: int,
        depth: int,
        arc_width: int,
        label_width: int,
        labels: int,
    ) -> None:
        super().__init__()
        self.input_width = input_width
        self.reads_input, self.reads_states = reads_input, reads_states
        self.tags = nn.ModuleList(nn.Embedding(count, tag_width) for count in tag_counts)
        width = input_width * reads_input + state_width * reads_states + tag_width * len(tag_counts)
        self.root = nn.Parameter(0.1 * torch.randn(1, width))
        self._add_scorers(BiLSTM(width, lstm_width, depth), arc_width, label_width)
        self.label_pairs = _starting_at_zero(label_width, labels * label_width)
        self.label_dependent = _starting_at_zero(label_width, labels)

    def score_labels(self, dependent: Tensor, head: Tensor) -> list[Tensor]:
        pairs = self.label_pairs(dependent).unflatten(1, (-1, head.shape[1]))
        return [(pairs @ head[:, :, None]).squeeze(2) + self.label_dependent(dependent)]

    def _inputs(
        self,
        encoded: Tensor,
        tag_ids: list[Ints],
        lengths: Ints,
        dropout: float,
    ) -> Tensor:
        parts = [encoded[:, : self.input_width]] if self.reads_input else []
        if self.reads_states:
            states = encoded[:, self.input_width :]
            if dropout and self.lstm.layers:
                states = sequence_dropout(states, Packing(lengths, encoded.device), dropout)
            parts.append(states)
        for embed, ids in zip(self.tags, tag_ids, strict=True):
            parts += independent_dropout(
                [embed(torch.as_tensor(ids, device=encoded.device))], dropout
            )
        return torch.cat(parts, dim=1)


class BottleneckParser(_Parser):
    """It narrows the encoder's output and the tags into one input, and has labels of low rank."""

    def __init__(
        self,
        *,
        encoded_width: int,
        tag_counts: list[int],
        bottleneck_width: int,
        lstm_width: int,
        depth: int,
        arc_width: int,
        label_width: int,
        labels: int,
    ) -> None:
        super().__init__()
        self.bottleneck = nn.Linear(encoded_width, bottleneck_width)
        self.tags = nn.ModuleList(nn.Embedding(count, bottleneck_width) for count in tag_counts)
        for table in self.tags.parameters():
            nn.init.normal_(table, std=0.2)
        self.root = nn.Parameter(0.1 * torch.randn(1, bottleneck_width))
        self._add_scorers(BiLSTM(bottleneck_width, lstm_width, depth), arc_width, label_width)
        self.label = _starting_at_zero(3 * label_width, labels)

    def score_labels(self, dependent: Tensor, head: Tensor) -> list[Tensor]:
        return [self.label(torch.cat([dependent * head, dependent, head], dim=1))]

    def _inputs(
        self, encoded: Tensor, tag_ids: list[Ints], lengths: Ints, dropout: float
    ) -> Tensor:
        device = encoded.device
        if dropout:
            encoded = sequence_dropout(encoded, Packing(lengths, device), dropout)
            # So it also learns to parse without tags, as when the tagger is disabled.
            tagged = np.repeat(torch.rand(len(lengths)).numpy() >= _UNTAGGED_SHARE, lengths)
            tag_ids = [ids * tagged for ids in tag_ids]
        inputs = self.bottleneck(encoded).float()
        for embed, ids in zip(self.tags, tag_ids, strict=True):
            inputs = inputs + embed(torch.as_tensor(ids, device=device))
        return inputs

    def _squash(self, inputs: Tensor) -> Tensor:
        """The fused LSTM of the fast path needs bounded inputs."""
        return inputs.tanh()


def _starting_at_zero(inputs: int, outputs: int) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer


def _pair(queries: Tensor, head: Tensor, packing: Packing, words: Tensor, longest: int) -> Tensor:
    # Scores are large and close together: half precision would blur them.
    queries = packing.pack(queries.float())
    with torch.autocast(head.device.type, enabled=False):
        within_row = queries @ packing.pack(head.float()).transpose(1, 2)
    slots, position = packing.slots[words], packing.position[words, None]
    candidates = torch.arange(longest + 1, device=head.device)
    columns = (slots % packing.columns)[:, None] - position + candidates
    scores = within_row.flatten(0, 1).index_select(0, slots)
    scores = scores.gather(1, columns.clamp(max=packing.columns - 1))
    length = (packing.last - packing.first)[packing.owner[words], None]
    return scores.masked_fill((candidates > length) | (candidates == position), -torch.inf)
