"""Check trained pipelines, and only then put them into the package.

The copy that would be shipped is what gets loaded and scored, so its recorded scores are its own.
"""

import csv
import os
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import spacy
import srsly
import typer
from score import evaluate
from spacy.language import Language
from spacy.util import dict_to_dot

import spacy_stackparse

SPACY_NAMES = {
    "pos_acc": "upos",
    "tag_acc": "xpos",
    "morph_acc": "ufeats",
    "lemma_acc": "lemmas",
    "dep_uas": "uas",
    "dep_las": "las",
}
# Also after a corpus's format, as in "columns:/data/tags".
ABSOLUTE_PATH = re.compile(r"(\w+:)?(/[^/]|~|[A-Za-z]:[\\/]|\\\\)")

# A table of a recipe's bundle.toml.
Entry = dict[str, Any]


def sources(entry: Entry) -> list[dict[str, str]]:
    licences = {}
    if "treebanks" in entry:
        with open(entry["treebanks"], encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            licences = {f"UD {row['name']}": row["licence"] for row in rows}
    return [{"name": n, "license": terms} for n, terms in (licences | entry["sources"]).items()]


def stage(entry: Entry, folder: Path) -> None:
    nlp = spacy.load(entry["pipeline"])
    nlp.meta.update(entry["meta"], sources=sources(entry), version=spacy_stackparse.__version__)
    nlp.config["paths"].update(train=None, dev=None)
    # These name files of the build, and `nlp.initialize` reads them when a user adds a component.
    nlp.config["initialize"].update(before_init=None, after_init=None, components={})
    nlp.to_disk(folder)


def faults_of_files(entry: Entry, folder: Path, card: Path) -> Iterator[str]:
    if not card.is_file() or not card.read_bytes().strip():
        yield f"it has no model card at {card}"
    files = {path: path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}
    if (megabytes := sum(map(len, files.values())) / 1e6) > entry["max_megabytes"]:
        yield f"it has {megabytes:.1f} MB, and may have {entry['max_megabytes']}"
    for key, value in dict_to_dot(spacy.util.load_config(folder / "config.cfg")).items():
        if isinstance(value, str) and ABSOLUTE_PATH.match(value):
            yield f"its setting {key} is the absolute path {value}"
    for path, content in files.items():
        if os.fsencode(Path.cwd()) in content:
            yield f"its file {path.relative_to(folder)} names the folder {Path.cwd()}"


def faults_of_analysis(nlp: Language, text: str) -> Iterator[str]:
    doc = nlp(text)
    if doc.text != text:
        yield f"it turns '{text}' into '{doc.text}'"
    for attribute in ("SENT_START", "POS", "LEMMA", "DEP"):
        if not doc.has_annotation(attribute, require_complete=True):
            yield f"it doesn't set {attribute} in '{text}'"


def faults_of_scores(entry: Entry, scores: dict[str, dict[str, Any]]) -> Iterator[str]:
    for mode, floors in entry["floors"].items():
        for measure, floor in floors.items():
            if (score := scores[mode].get(measure) or 0) < floor:
                yield f"its {mode} {measure} is {score:.2f}, below the floor of {floor}"


def record(nlp: Language, scores: dict[str, Any], folder: Path) -> None:
    meta = srsly.read_json(folder / "meta.json")
    # The treebank's XPOS can be another tagset than that of `token.tag_`.
    has_xpos = nlp.get_pipe_config("stack_tagger")["tag_head"] == "xpos"
    meta["performance"] = {
        name: round(scores[measure] / 100, 4)
        for name, measure in SPACY_NAMES.items()
        if has_xpos or measure != "xpos"
    }
    srsly.write_json(folder / "meta.json", meta)


def check(entry: Entry, folder: Path, card: Path) -> list[str]:
    """Save the pipeline in the folder as it would be shipped, and give what is wrong with it."""
    try:
        stage(entry, folder)
        nlp = spacy.load(folder)
    except Exception as error:  # Each library has its own for a damaged file.
        return [f"{entry['pipeline']} doesn't load: {error}"]
    faults = [*faults_of_files(entry, folder, card), *faults_of_analysis(nlp, entry["example"])]
    if faults:
        return faults
    scores = {mode: evaluate(folder, entry["test"], mode) for mode in {"gold", *entry["floors"]}}
    record(nlp, scores["gold"], folder)
    return list(faults_of_scores(entry, scores))


def swap(names: list[str], staged: Path, bundled: Path) -> None:
    """Replace all of them by renaming, or put back what was there."""
    moves = [(bundled / n, staged / f"{n}.replaced") for n in names if (bundled / n).exists()]
    moves += [(staged / name, bundled / name) for name in names]
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise


def main(
    settings: Annotated[Path, typer.Argument(help="A recipe's bundle.toml.", exists=True)],
    bundled: Annotated[Path, typer.Argument(help="The package's folder of them.", exists=True)],
    only: Annotated[str | None, typer.Option(help="One of the pipelines.")] = None,
) -> None:
    """If any check fails, nothing is replaced."""
    entries = tomllib.loads(settings.read_text(encoding="utf-8"))
    if only and only not in entries:
        sys.exit(f"{settings} has no '{only}', but {', '.join(entries)}.")
    names = [only] if only else list(entries)
    with TemporaryDirectory(prefix=".staged-", dir=bundled) as staged:
        faults = [
            f"Can't bundle {name}: {fault}."
            for name in names
            for fault in check(entries[name], Path(staged, name), bundled / f"{name}.md")
        ]
        if faults:
            sys.exit("\n".join([*faults, "Nothing was replaced."]))
        swap(names, Path(staged), bundled)
    print(f"Replaced {', '.join(names)} in {bundled}. Put the new scores into the model cards.")


if __name__ == "__main__":
    typer.run(main)
