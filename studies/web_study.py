"""Rerun the study of Giesbrecht and Evert, and write its tables into docs/web-text.md.

usage: web_study.py [EXPERIMENTS.toml] [PATTERN...]
It trains the runs that have no file in studies/results/, or only those of them that match a
PATTERN, such as "german_hmm*". With your own EXPERIMENTS.toml, the runs' files and tables.md go to
EXPERIMENTS.runs/.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from experiment_files import check_inputs, prepare_to_resume, read_experiments
from pages import DOCS, Rows, markdown, p_value, spread, update
from runner import RESULTS, Result, load, run_missing
from tagger_runs import CURED, SELF_TRAINING, Experiment
from taggers import HMM, TAGGERS

from spacy_stackparse.corpus.files import write_text
from spacy_stackparse.errors import InputError

EXPERIMENTS = Path(__file__).parent / "web.toml"
PAGE = DOCS / "web-text.md"

_MEASURES = {
    "accuracy": "All words",
    "known": "Known",
    "unknown": "Unknown",
    "unknown_rate": "% unknown",
    "coarse": "Coarse tags",
}
_CONFUSIONS = 6
_SIGNIFICANT = 0.05


class Tables:
    """Those of one experiment, without the runs that are unfinished."""

    def __init__(self, experiment: Experiment, results: Mapping[str, Result]) -> None:
        self.experiment, self.results = experiment, results
        runs = {system: self._run(system) for system in (*TAGGERS, *experiment.outputs)}
        self.systems = {system: run for system, run in runs.items() if run}

    def accuracy(self) -> Rows:
        numbers = range(1, self.experiment.folds + 1)
        folds = {tagger: [self._run(tagger, "fold", n) for n in numbers] for tagger in TAGGERS}
        texts = [("Edited", {tagger: runs for tagger, runs in folds.items() if all(runs)})]
        for test in self.experiment.tests:
            texts.append((test, {s: [run["tests"][test]] for s, run in self.systems.items()}))
        return [
            {"Text": text, "Tagger": system}
            | {title: spread([s[key] for s in scores], 1) for key, title in _MEASURES.items()}
            | {"Over the HMM": _gain(systems.get(HMM, scores), scores)}
            for text, systems in texts
            for system, scores in systems.items()
        ]

    def genres(self) -> Rows:
        by_system = {system: _genres(run) for system, run in self.systems.items()}
        rows = [
            {"Genre": genre, "Words": f"{words:,}"}
            | {system: f"{found[genre][1]:.1f}" for system, found in by_system.items()}
            for genre, (words, _) in next(iter(by_system.values()), {}).items()
        ]
        means = {s: spread([score for _, score in f.values()], 1) for s, f in by_system.items()}
        return rows and [*rows, {"Genre": "Mean", "Words": "", **means}]

    def confusions(self) -> Rows:
        return [
            {"Tagger": system, "Gold → predicted, and its share of the errors": _confusions(run)}
            for system, run in self.systems.items()
        ]

    def times(self) -> Rows:
        return [
            {
                "Tagger": system,
                "Seconds to train": f"{run['training_seconds']:,}",
                "Words a second": f"{round(run['words_per_second'], -2):,}",
                "Processor": run["processor"],
            }
            for system, run in self.systems.items()
            if system in TAGGERS
        ]

    def cures(self) -> Rows:
        rows = []
        for tagger in CURED:
            if tagger in self.systems and (cures := self._run(tagger, "cures")):
                before = self.systems[tagger]["tests"]
                steps = {"none": before} | {f"+ {cure}": scores for cure, scores in cures.items()}
                for cure, after in steps.items():
                    rows.append({"Tagger": tagger, "Cure": cure, **_changes(before, after)})
                    before = before if cure.endswith(SELF_TRAINING) else after
        return rows

    def _run(self, *parts: object) -> Result:
        return self.results.get(self.experiment.run_name(*parts), {})


def tables(experiments: Sequence[Experiment], results: Mapping[str, Result]) -> dict[str, Rows]:
    kinds = (Tables.accuracy, Tables.genres, Tables.confusions, Tables.times, Tables.cures)
    return {
        f"{experiment.name}-{kind.__name__}": kind(Tables(experiment, results))
        for experiment in experiments
        for kind in kinds
    }


def _gain(before: Sequence[Result], after: Sequence[Result]) -> str:
    """In accuracy, over the sentences of all folds."""
    if before == after:
        return ""
    old, new, words = (
        [count for fold in folds for count in fold[f"sentence_{key}"]]
        for folds, key in ((before, "right"), (after, "right"), (after, "words"))
    )
    by_chance = p_value(old, new, words) >= _SIGNIFICANT
    return f"{100 * (sum(new) - sum(old)) / sum(words):+z.1f}{'†' * by_chance}"


def _genres(run: Result) -> dict[str, list]:
    """Each one's words and accuracy. A test without genres counts as one."""
    found = {}
    for test, scores in run["tests"].items():
        named = {f"{test}: {genre}": row for genre, row in scores["genres"].items()}
        found |= named or {test: [scores["words"], scores["accuracy"]]}
    return found


def _confusions(run: Result) -> str:
    pairs: Counter[str] = Counter()
    for scores in run["tests"].values():
        pairs.update({f"{gold} → {guess}": n for gold, guess, n in scores["confusions"]})
    return ", ".join(f"{p} {n / pairs.total():.0%}" for p, n in pairs.most_common(_CONFUSIONS))


def _changes(before: Result, after: Result) -> dict[str, str]:
    cells = {}
    for test, new in after.items():
        gain = _gain([before[test]], [new])
        cells[test] = f"{new['accuracy']:.1f}" + (gain and f" ({gain})")
        cells[f"{test}, unknown words"] = spread([new["unknown"]], 1)
    return cells


def main(arguments: list[str]) -> None:
    own = Path(arguments.pop(0)) if arguments and arguments[0].endswith(".toml") else None
    experiments = read_experiments(own or EXPERIMENTS)
    folder = own.with_suffix(".runs") if own else RESULTS
    for experiment in experiments if own else ():
        check_inputs(experiment)
        prepare_to_resume(experiment, folder)
    jobs = {name: job for experiment in experiments for name, job in experiment.jobs().items()}
    try:
        run_missing(jobs, arguments, folder)
    finally:
        made = tables(experiments, load(folder))
        if own is None:
            update(PAGE, made)
        else:
            page = folder / "tables.md"
            write_text(page, "\n".join(f"## {n}\n\n{markdown(t)}\n" for n, t in made.items()))
            print(f"Wrote the tables into {page}.")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except InputError as error:
        sys.exit(str(error))
