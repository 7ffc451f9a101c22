"""Rerun the study of Zhang et al., and write its tables into docs/study.md.

usage: study.py [PATTERN...]
It trains the runs that have no file in studies/results/, or only those of them that match a
PATTERN, such as "zh500_*".
"""

import sys
from collections.abc import Mapping, Sequence

import numpy as np
import parser_runs as runs
from pages import DOCS, Rows, p_value, spread, update
from parser_runs import Run
from runner import Result, load, run_missing

PAGE = DOCS / "study.md"

# The paper's LAS minus that of its Basic, for each row after Basic. Chinese is its CoNLL-2009.
PAPER = {
    "chinese": (0.44, 0.85),  # Table 4
    "frameworks": (0.08, 0.19, 0.08, 0.26, 0.17, 0.21, 0.53, 0.37, 0.60),  # Tables 2 and 3
    "longer": (0.26, 0.17, 0.37, 0.60),  # Table 3
    "small": (None, None),
    "english": (0.19, None),  # Table 4, PTB
    "transformer": (0.11,),  # Table 4, PTB
    "tuned": (0.11,),
    "inputs": (-10.15, -0.79, -1.67, -0.15, 0.08, -0.08),  # Table 2
}


def tables(results: Mapping[str, Result]) -> dict[str, Rows]:
    """The paper's Table 4 is on test sets, and its others on dev sets."""
    seeded = list(zip(*(runs.trio(runs.CHINESE, seed) for seed in runs.SEEDS), strict=True))
    ablations = [Run(runs.CHINESE, "basic"), *map(runs.ablation, runs.ABLATIONS)]
    single = {
        "frameworks": ("dev", runs.frameworks()),
        "longer": ("dev", runs.longer()),
        "small": ("dev", runs.trio(runs.SMALL)),
        "english": ("test", runs.trio(runs.EWT)),
        "transformer": ("test", runs.with_transformer()),
        "tuned": ("test", runs.with_transformer(tuned=True)),
        "inputs": ("dev", ablations),
    }
    layouts = {name: (split, [[run] for run in rows]) for name, (split, rows) in single.items()}
    layouts["chinese"] = "test", seeded
    return {name: table(name, *layout, results) for name, layout in layouts.items()}


def table(
    name: str, split: str, rows: Sequence[Sequence[Run]], results: Mapping[str, Result]
) -> Rows:
    """A row is a framework's seeds, compared with the first. Unfinished rows are left out."""
    if not all(run.name in results for run in rows[0]):
        return []
    basic = [results[run.name][split] for run in rows[0]]
    lines = []
    for seeds, published in zip(rows, (None, *PAPER[name]), strict=True):
        if all(run.name in results for run in seeds):
            found = [results[run.name][split] for run in seeds]
            line = {
                "Inputs" if name == "inputs" else "Framework": _title(seeds[0], name == "inputs"),
                **{measure.upper(): _score(found, measure) for measure in runs.MEASURES},
                **_gain(basic, found),
                "In the paper": f"{published:+.2f}" if published else "",
            }
            lines.append(line | (_costs(seeds[0].name, results) if name == "frameworks" else {}))
    return lines


def _score(seeds: Sequence[Result], measure: str) -> str:
    """Blank for the tags of a run that has no tagger."""
    return spread([100 * sum(s[measure]) / sum(s["words"]) or None for s in seeds], 2)


def _gain(basic: Sequence[Result], other: Sequence[Result]) -> dict[str, str]:
    """Summed over the seeds, so that the test swaps a sentence in all of them at once."""
    if basic == other:
        return {"LAS over Basic": "", "p": ""}
    before, after, words = (
        np.sum([seed[key] for seed in seeds], axis=0)
        for seeds, key in ((basic, "las"), (other, "las"), (basic, "words"))
    )
    p = p_value(before, after, words)
    return {
        "LAS over Basic": f"{100 * (after - before).sum() / words.sum():+z.2f}",
        "p": "< 0.001" if p < 0.001 else f"{p:.3f}",
    }


def _costs(name: str, results: Mapping[str, Result]) -> dict[str, str]:
    timed = results.get(runs.SPEEDS, {}).get(name, {})
    return {
        "Million parameters": f"{results[name]['parameters'] / 1e6:.1f}",
        "Words a second": f"{round(timed['words_per_second'], -2):,}" if timed else "",
        "Processor": timed.get("processor", ""),
    }


def _title(run: Run, by_inputs: bool) -> str:
    if not by_inputs:
        return run.variant.title() + " + tag corpus" * run.hetero
    if run.variant == "basic":
        return "word, char (Basic)"
    return ", ".join(name for name in run.inputs if name != "hetero" or run.hetero)


if __name__ == "__main__":
    try:
        run_missing(runs.all_runs(), sys.argv[1:])
    finally:
        update(PAGE, tables(load()))
