"""`stack_encoder`: the tok2vec that the tagger, the parser and stock components listen to."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.pipeline.tok2vec import Tok2Vec, Tok2VecListener
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..ml.network import Array
from .base import Component, GetExamples, new_cfg, training_docs
from .gold import give_gold_sentences
from .learner import Learner
from .pretraining import check_pretrained_lexicon
from .roles import KnowsWords


class StackEncoder(Component, KnowsWords, Tok2Vec):
    """Backpropagates once all listeners have answered, or at the latest before the weights move.

    spaCy's `Tok2Vec` leaves that to the last listener, and learns nothing if that one is frozen.
    """

    def __init__(self, vocab: Vocab, model: Model, name: str = "stack_encoder") -> None:
        super().__init__(vocab, model, name)
        self.cfg = new_cfg()
        self._batch: _OpenBatch | None = None

    @property
    def known_words(self) -> Container[str]:
        return self.model.attrs["lexicon"]

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        tag_corpora: dict[str, Any] | None = None,
    ) -> None:
        validate_get_examples(get_examples, "StackEncoder.initialize")
        extra = [partial(corpus, nlp) for corpus in (tag_corpora or {}).values()]
        self.model.init(self.model, X=training_docs(get_examples, *extra))
        if nlp is not None:
            check_pretrained_lexicon(nlp, self.name, self.model)

    def find_listeners(self, component: Any) -> None:
        super().find_listeners(component)
        if isinstance(component, Learner) and component.name in self.listener_map:
            component.encoder = self
            for listener in self.listener_map[component.name]:
                # On seeing the stock name, `spacy debug model` looks for a component "tok2vec".
                listener.name = "stack-listener"

    def serve_if_idle(self, docs: list[Doc]) -> None:
        """For a listener that is updated while the encoder isn't, as when that is frozen."""
        if self._batch is None and not all(doc.tensor.size for doc in docs if len(doc)):
            self.set_annotations(docs, self.predict(docs))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        examples = list(examples)
        validate_examples(examples, "StackEncoder.update")
        self._close_batch()
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        give_gold_sentences(examples)
        docs = [example.predicted for example in examples]
        set_dropout_rate(self.model, drop)
        outputs, backprop = self.model.begin_update(docs)
        self._batch = _OpenBatch(self, backprop, losses, sgd or None)
        batch_id = Tok2VecListener.get_batch_id(docs)
        for listener in self._batch.listeners:
            listener.receive(batch_id, outputs, self._batch)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self._batch is not None and not self._batch.answers:
            # `nlp.update` asks before the listeners have run: step when they have.
            self._batch.optimizer = sgd
            return
        self._close_batch()
        self.model.finish_update(sgd)

    def predict(self, docs: Iterable[Any]) -> list[Array]:
        if self._batch is not None and self._batch.answers:
            self._close_batch()
        return self.model.predict(list(docs))

    def _close_batch(self) -> None:
        batch, self._batch = self._batch, None
        if batch is not None:
            batch.close()


class _OpenBatch:
    """A forward pass that is collecting its listeners' gradients."""

    def __init__(
        self,
        encoder: StackEncoder,
        backprop: Callable | None,
        losses: dict[str, float],
        optimizer: Optimizer | None,
    ) -> None:
        self.listeners = encoder.listeners
        self.optimizer = optimizer
        self.answers = 0
        self._encoder, self._backprop, self._losses = encoder, backprop, losses
        self._gradients: list[Array] = []

    def __call__(self, gradients: Sequence[Array]) -> list[Any]:
        if self._gradients:
            gradients = [a + b for a, b in zip(self._gradients, gradients, strict=True)]
        self._gradients = list(gradients)
        self.answers += 1
        if self.answers == len(self.listeners):
            self._encoder._close_batch()
        return []

    def close(self) -> None:
        for listener in self.listeners:
            listener.receive(None, None, None)  # type: ignore[arg-type]
        if self._backprop is None or not any(gradient.any() for gradient in self._gradients):
            return
        self._losses[self._encoder.name] += sum(float((g**2).sum()) for g in self._gradients)
        self._backprop(self._gradients)
        if self.optimizer is not None:
            self._encoder.model.finish_update(self.optimizer)

    def __getstate__(self) -> dict[str, Any]:
        # The graph can't be pickled for a spawned worker, which has no use for it.
        return {**self.__dict__, "_backprop": None, "optimizer": None}
