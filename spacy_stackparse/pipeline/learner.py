"""The `update` method that the components share."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate

from .gold import give_gold_sentences


class Learner:
    """Never returns early on a batch without gold: the encoder waits for every listener."""

    model: Model
    name: str
    encoder: Any = None  # the stack_encoder that it listens to

    def learn(self, examples: Sequence[Example]) -> float:
        """Run the model forward and backward, and return the loss."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if examples:
            give_gold_sentences(examples)
            if self.encoder is not None:
                self.encoder.serve_if_idle([example.predicted for example in examples])
            set_dropout_rate(self.model, drop)
            losses[self.name] += self.learn(examples)
        if sgd:
            self.model.finish_update(sgd)
        return losses
