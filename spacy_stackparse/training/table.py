"""`stackparse.ConsoleLogger.v1`: spaCy's training table, with columns that can be told apart."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from spacy import registry
from spacy.language import Language

Row = dict[str, Any]
Logging = tuple[Callable[[Row | None], None], Callable[[], None]]


@registry.loggers("stackparse.ConsoleLogger.v1")
def create_logger(
    progress_bar: bool = False, console_output: bool = True, output_file: str | Path | None = None
) -> Callable[..., Logging]:
    """spaCy's table with shorter names. It warns if the last steps are left unscored."""
    console = registry.get("loggers", "spacy.ConsoleLogger.v2")
    return Table(console(progress_bar, console_output, output_file), warns=True)


@dataclass
class Table:
    """spaCy cuts a column's name at 13 letters, which leaves "LOSS STACK..." of all of ours."""

    console: Callable[..., Logging]
    warns: bool = False

    def __call__(self, nlp: Language, stdout: IO = sys.stdout, stderr: IO = sys.stderr) -> Logging:
        short = {name: name.removeprefix("stack_") for name in nlp.pipe_names}
        if len(set(short.values())) < len(short):
            short = {name: name for name in short}
        renamed = [(short[name], component) for name, component in nlp.pipeline]
        view = SimpleNamespace(pipeline=renamed, config=nlp.config.interpolate())
        log, finish = self.console(view, stdout, stderr)
        unscored = 0

        def log_step(row: Row | None) -> None:
            nonlocal unscored
            unscored = unscored + 1 if row is None else 0
            log(row and row | {"losses": {short.get(k, k): v for k, v in row["losses"].items()}})

        def finalise() -> None:
            finish()
            if self.warns and unscored:
                print(
                    f"Warning: the last {unscored:,} steps weren't evaluated, so model-best lacks "
                    "them. Use model-last, or `stackparse train`, which evaluates the last step.",
                    file=stderr,
                )

        return log_step, finalise
