"""All that a run needs to go on: weights, the optimizer's state and its progress. No pickle."""

import json
import shutil
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from spacy.language import Language
from thinc.api import Model, Optimizer, get_current_ops, to_numpy

from ..corpus.partial import partial_path
from ..errors import InputError
from ..ml.weights import arrays_from_bytes, arrays_to_bytes

# Initialising makes these again, and the vectors can be hundreds of megabytes.
_NOT_SAVED = ["vocab", "tokenizer"]
_MOMENTS = ("mom1", "mom2", "averages")


@dataclass
class Progress:
    step: int = 0  # the next one, counted from 0 as in spaCy's table
    epoch_starts: list[int] = field(default_factory=lambda: [0])  # each one's first step
    words: int = 0
    seconds: float = 0.0
    losses: dict[str, float] = field(default_factory=dict)  # since the last evaluation
    scores: list[tuple[float, int]] = field(default_factory=list)  # with their steps

    @property
    def epoch(self) -> int:
        return len(self.epoch_starts) - 1


class Checkpoints:
    """A folder that holds the latest whole checkpoint."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
        older = self._saved()
        target = self._folder / f"step-{progress.step}"
        if target in older:
            return
        places = {key: place for place, key in _parameter_keys(nlp, optimizer).items()}
        arrays = {
            f"{moment}/{places[key]}": to_numpy(array)
            for moment in _MOMENTS
            for key, array in (getattr(optimizer, moment) or {}).items()
            if key in places
        }
        updates = {places[key]: n for key, n in optimizer.nr_update.items() if key in places}
        with partial_path(target) as partial:
            nlp.to_disk(partial, exclude=_NOT_SAVED)
            (partial / "optimizer.safetensors").write_bytes(arrays_to_bytes(arrays))
            state = {"progress": asdict(progress), "updates": updates}
            (partial / "state.json").write_text(json.dumps(state), encoding="utf-8")
        for folder in older:
            shutil.rmtree(folder)

    def restore(self, nlp: Language, optimizer: Optimizer) -> Progress:
        """Into a pipeline and an optimizer that are as they were at the start of the run."""
        if not (saved := self._saved()):
            return Progress()
        try:
            state = json.loads((saved[-1] / "state.json").read_bytes())
            arrays = arrays_from_bytes((saved[-1] / "optimizer.safetensors").read_bytes())
            nlp.from_disk(saved[-1], exclude=_NOT_SAVED)
        except (OSError, ValueError) as error:
            raise InputError(
                f"The checkpoint {saved[-1]} is damaged: {error}. Remove it to start afresh."
            ) from None
        owners = _owners(nlp)

        def key(place: str) -> tuple[int, str]:
            owner, _, parameter = place.rpartition(":")
            return owners[owner].id, parameter

        for name, array in arrays.items():
            moment, _, place = name.partition("/")
            getattr(optimizer, moment)[key(place)] = get_current_ops().xp.array(array)
        optimizer.nr_update.update({key(place): n for place, n in state["updates"].items()})
        progress = Progress(**state["progress"])
        progress.scores = [(score, step) for score, step in progress.scores]
        for _ in range(progress.step):
            optimizer.step_schedules()
        return progress

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _saved(self) -> list[Path]:
        return sorted(self._folder.glob("step-*"), key=lambda path: int(path.name[5:]))


def _owners(nlp: Language) -> dict[str, Any]:
    """Each layer and shim by its place in the pipeline, since ids differ from run to run."""
    owners: dict[str, Any] = {}
    for name, component in nlp.components:
        model = getattr(component, "model", None)
        for i, layer in enumerate(model.walk() if isinstance(model, Model) else ()):
            owners[f"{name}.{i}"] = layer
            owners |= {f"{name}.{i}.{j}": shim for j, shim in enumerate(layer.shims)}
    return owners


def _parameter_keys(nlp: Language, optimizer: Optimizer) -> dict[str, tuple[int, str]]:
    owners = _owners(nlp).items()
    of_layers = {
        (owner.id, parameter): place
        for place, owner in owners
        if isinstance(owner, Model)
        for parameter in owner.param_names
    }
    of_shims = {owner.id: place for place, owner in owners if not isinstance(owner, Model)}
    places = {key: of_layers.get(key) or of_shims.get(key[0]) for key in optimizer.nr_update}
    return {f"{place}:{key[1]}": key for key, place in places.items() if place}
