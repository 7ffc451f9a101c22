"""`stackparse.warmup_decay.v1`: the learning rate of the generated configs."""

from collections.abc import Iterator
from itertools import count

from spacy import registry

# Training that outlasts `total_steps` should go on learning.
_FLOOR = 0.02


@registry.schedules("stackparse.warmup_decay.v1")
def warmup_decay(peak: float, total_steps: int | str, warmup_steps: int = 200) -> Iterator[float]:
    """A linear rise, for at most a tenth of the steps, and a linear fall.

    With a total of 0 it falls with the square root of the step. So it does for a string, because
    `nlp.resume_training()` passes "${training.max_steps}" without filling it in.
    """
    total = 0 if isinstance(total_steps, str) else total_steps
    if total:
        warmup_steps = min(warmup_steps, total // 10)
    for step in count():
        rise = (step + 1) / (warmup_steps + 1)
        fall = (total - step) / (total - warmup_steps) if total else rise**-0.5
        yield peak * min(rise, max(fall, _FLOOR), 1.0)
