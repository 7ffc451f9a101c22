"""Score pipelines from gold words and from raw text, for the tables of their model cards."""

import io
import json
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_stackparse.cli import app

METRICS = Path("metrics")
MEASURES = ("words", "sentences", "upos", "xpos", "ufeats", "lemmas", "uas", "las")


def stackparse(*arguments: object) -> str:
    """Run a command in this process, and give its output."""
    with redirect_stdout(io.StringIO()) as output:
        status = app(list(map(str, arguments)), "stackparse", standalone_mode=False)
    if status:
        sys.exit(status)
    return output.getvalue()


def evaluate(pipeline: Path, gold: Path | str, mode: str) -> dict[str, Any]:
    """`mode` is "gold" for the corpus's words and sentences, or "raw" for its text."""
    options = {"gold": [], "raw": ["--raw"]}[mode]
    return json.loads(stackparse("evaluate", gold, "--model", pipeline, "--json", *options))


def report(name: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Print a Markdown table, and save it."""
    table = "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])
    (METRICS / f"{name}.md").write_text(table, encoding="utf-8")
    print(table)


def main(
    pipelines: list[Path],
    test: Annotated[list[Path], typer.Option(help="Scored in both ways. Repeatable.")],
    gold_words: Annotated[
        list[Path] | None, typer.Option(help="Scored from gold words alone. Repeatable.")
    ] = None,
) -> None:
    """Writes metrics/PIPELINE.md, and every figure to metrics/PIPELINE.json."""
    runs = [(gold, mode) for gold in test for mode in ("gold", "raw")]
    runs += [(gold, "gold") for gold in gold_words or ()]
    for pipeline in pipelines:
        found = {f"{gold.stem}, {mode}": evaluate(pipeline, gold, mode) for gold, mode in runs}
        (METRICS / f"{pipeline.name}.json").write_text(json.dumps(found, indent=2), "utf-8")
        rows = (
            [run, *("" if scores.get(m) is None else f"{scores[m]:.2f}" for m in MEASURES)]
            for run, scores in found.items()
        )
        report(pipeline.name, [pipeline.name, *MEASURES], rows)


if __name__ == "__main__":
    typer.run(main)
