"""The input representation `e` and the tagger's BiLSTM states `h` (Zhang et al., section 2.1)."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..pytorch.dropout import independent_dropout
from ..pytorch.lstm import BiLSTM
from ..pytorch.packing import Packing
from .forms import Forms


class WordEmbedding(nn.Module):
    """A trained embedding that starts at zero, plus a pretrained one.

    The pretrained part is a learned projection of static vectors or, once folded, a fixed table
    of those projections in eight bits.
    """

    folded: Tensor
    folded_scales: Tensor

    def __init__(self, words: int, width: int, vector_width: int, folded_words: int) -> None:
        super().__init__()
        self.trained = nn.Embedding(words, width)
        nn.init.zeros_(self.trained.weight)
        self.projection = nn.Linear(vector_width, width, bias=False) if vector_width else None
        self.register_buffer("folded", torch.zeros(folded_words, width, dtype=torch.int8))
        self.register_buffer("folded_scales", torch.zeros(folded_words, 1))

    def forward(self, forms: Forms) -> Tensor:
        """`[forms, width]`"""
        device = self.folded.device
        embedded = self.trained(torch.as_tensor(forms.word_ids, device=device))
        if self.projection is not None:
            embedded = embedded + self.projection(torch.as_tensor(forms.vectors, device=device))
        if forms.folded_ids is not None:
            rows = torch.as_tensor(forms.folded_ids, device=device)
            embedded = embedded + self.folded[rows] * self.folded_scales[rows]
        return embedded


class CharEmbedding(nn.Module):
    """The two final states of a BiLSTM over a word's characters."""

    def __init__(self, chars: int, embed_width: int, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(chars, embed_width)
        self.lstm = BiLSTM(embed_width, width, depth=1)

    def forward(self, forms: Forms) -> Tensor:
        """`[forms, width]`"""
        device = self.embedding.weight.device
        packing = Packing(forms.char_counts, device)
        embedded = self.embedding(torch.as_tensor(forms.char_ids, device=device))
        forward, backward = self.lstm(embedded, packing).chunk(2, dim=1)
        return torch.cat([forward[packing.last], backward[packing.first]], dim=1)


class Encoder(nn.Module):
    def __init__(
        self,
        *,
        words: int,
        chars: int,
        vector_width: int,
        folded_words: int,
        word_width: int,
        char_embed_width: int,
        char_width: int,
        context_width: int,
        state_width: int,
        depth: int,
        treebanks: int = 0,
    ) -> None:
        """A width of 0 leaves that part out."""
        super().__init__()
        self.inputs = nn.ModuleDict()
        if word_width:
            self.inputs["word"] = WordEmbedding(words, word_width, vector_width, folded_words)
        if char_width:
            self.inputs["char"] = CharEmbedding(chars, char_embed_width, char_width)
        input_width = word_width + char_width + context_width
        self.lstm = BiLSTM(input_width, state_width, depth) if state_width else None
        self.treebanks = nn.Embedding(treebanks, input_width) if treebanks else None
        if self.treebanks is not None:
            nn.init.normal_(self.treebanks.weight, std=0.1)

    def forward(
        self,
        context: Tensor | None,
        forms: Forms,
        form_of_word: NDArray[np.int64],
        lengths: NDArray[np.int64],
        treebank_of_word: NDArray[np.int64] | None = None,
        dropout: float = 0.0,
    ) -> list[Tensor]:
        """`[e ; h]` as `[words, width]`. `context` is a transformer's `[words, context_width]`."""
        device = next(self.parameters()).device
        rows = torch.as_tensor(form_of_word, device=device)
        parts = [embed(forms).float().index_select(0, rows) for embed in self.inputs.values()]
        if context is not None:
            parts.append(context)
        inputs = torch.cat(independent_dropout(parts, dropout), dim=1)
        if self.treebanks is not None:
            inputs = inputs + self.treebanks(torch.as_tensor(treebank_of_word, device=device))
        if self.lstm is None:
            return [inputs]
        states = self.lstm(inputs, Packing(lengths, device), dropout)
        return [torch.cat([inputs, states.float()], dim=1)]
