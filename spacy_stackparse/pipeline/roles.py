"""What other code may ask of a component, whatever its class."""

from collections.abc import Container, Sequence

from spacy.training import Example


class HasTagsets:
    @property
    def tagsets(self) -> dict[str, list[str]]:
        """The tags of each tagset that it predicts."""
        raise NotImplementedError


class KnowsWords:
    @property
    def known_words(self) -> Container[str]:
        """The forms that it has learned, as against those that it guesses at."""
        raise NotImplementedError


class Calibrated:
    """It gives confidences, and can keep the annotation that a Doc already has."""

    confidence: bool
    keep_annotations: bool

    def calibrate(self, examples: Sequence[Example]) -> dict[str, int]:
        """Refit the confidences. Gives the number of examples of each decision."""
        raise NotImplementedError
