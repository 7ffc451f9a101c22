import re
from functools import partial

import pages
import parser_runs
import pytest
import runner
import study
import web_study
from experiment_files import read_experiments
from helpers import TINY, rows, toy_treebank

from spacy_stackparse.training.configs import SIZES


@pytest.fixture
def tiny(monkeypatch):
    monkeypatch.setitem(SIZES, "compact", TINY)


def test_the_pages_show_the_committed_results(monkeypatch):
    """Apart from significance, which would take a minute."""
    for module in (study, web_study):
        monkeypatch.setattr(module, "p_value", lambda *_: 0.0)
    results, experiments = runner.load(), read_experiments(web_study.EXPERIMENTS)
    jobs = [*parser_runs.all_runs(), *(name for e in experiments for name in e.jobs())]
    assert set(results) <= set(jobs)
    without_significance = partial(re.sub, r"†|\| (< )?[01]\.\d{3} ", "")
    for path, tables in (
        (study.PAGE, study.tables(results)),
        (web_study.PAGE, web_study.tables(experiments, results)),
    ):
        page = path.read_text("utf-8")
        assert without_significance(pages.with_tables(page, tables)) == without_significance(page)
        assert all(f"<!-- {name} -->" in page for name in tables)


def test_gains_and_their_significance_pool_the_seeds():
    def result(right):
        counts = {"words": [10] * 20, "upos": [0] * 20, "uas": [9] * 20, "las": [right] * 20}
        return {"test": counts, "dev": counts, "parameters": 1e6}

    results = {f"zh_basic_{seed}": result(right) for seed, right in enumerate((5, 6, 7))}
    results |= {f"zh_stack-hidden_{seed}": result(8) for seed in range(3)}
    results["zh_stack-hidden_hetero_0"] = result(9)
    tables = study.tables(results)
    basic, stacked = tables["chinese"]
    assert (basic["LAS"], basic["UPOS"]) == ("60.00 ± 10.00", "")
    assert (stacked["LAS over Basic"], stacked["p"]) == ("+20.00", "< 0.001")
    assert tables["english"] == []


def test_a_framework_that_wasnt_timed_gets_an_empty_cell():
    counts = {"words": [10], "upos": [9], "uas": [9], "las": [8]}
    results = {
        f"zh_{v}_0": {"dev": counts, "test": counts, "parameters": 1e6}
        for v in ("basic", "pipeline")
    }
    results["zh_speeds"] = {"zh_basic_0": {"processor": "Z80", "words_per_second": 1234}}
    rows = study.tables(results)["frameworks"]
    assert [row["Words a second"] for row in rows] == ["1,200", ""]
    assert "Pipeline" in pages.markdown(rows)


def test_a_study_resumes_and_outlives_a_failure(file, tmp_path):
    file("done.json", '{"las": 1}')
    jobs = {"done": dict, "broken": partial(int, "x"), "new": partial(dict, las=2), "other": dict}
    with pytest.raises(SystemExit, match="1 of the runs failed"):
        runner.run_missing(jobs, ["done", "b*", "new"], tmp_path)
    assert runner.load(tmp_path) == {"done": {"las": 1}, "new": {"las": 2}}
    with pytest.raises(SystemExit, match="No run matches nwe"):
        runner.run_missing(jobs, ["nwe"], tmp_path)


@pytest.mark.parametrize("inputs", [("word",), ("word", "char", "tag", "hetero")])
def test_a_run_keeps_counts_for_each_sentence(tiny, file, inputs):
    treebank = file("toy.conllu", toy_treebank(50))
    bank = parser_runs.Treebank("toy", "en", str(treebank), str(treebank), (), 2, 100)
    variant = "pipeline" if len(inputs) == 1 else "stack-hidden"
    result = parser_runs.Run(bank, variant, inputs=inputs)()
    assert len(result["test"]["las"]) == 50
    assert sum(result["test"]["words"]) == len(rows(treebank.read_text()))
    assert any(result["test"]["upos"]) == ("tag" in inputs)


def test_each_framework_keeps_its_best_speed_of_turns(tiny, file, monkeypatch):
    treebank = str(file("toy.conllu", toy_treebank(20)))
    bank = parser_runs.Treebank("toy", "en", treebank, treebank, (), 1, 100)
    runs = [parser_runs.Run(parser_runs.CHINESE, variant) for variant in ("basic", "share-tight")]
    readings = iter([5, 1, 4, 3, 6, 2])
    monkeypatch.setattr(parser_runs, "SMALL", bank)
    monkeypatch.setattr(parser_runs, "frameworks", lambda: runs)
    monkeypatch.setattr(parser_runs, "words_per_second", lambda *_: next(readings))
    speeds = {name: timed["words_per_second"] for name, timed in parser_runs.speeds().items()}
    assert speeds == {"zh_basic_0": 6, "zh_share-tight_0": 3}


def test_a_users_corpora_and_another_tools_output_get_the_same_tables(tiny, file, monkeypatch):
    file("edited.conllu", toy_treebank(30))
    file("web.vrt", "<s>\nThe\tDT\ndog\tNN\nsaw\tVBD\nzorks\tNNS\n</s>\n")
    output = file(
        "tool.vrt", "<s>\nThe\tDT\tthe\ndog\tNN\tdog\nsaw\tVBD\tsee\nzorks\tNN\tzork\n</s>\n"
    )
    file("raw.txt", "The zorks saw the dog.")
    monkeypatch.chdir(output.parent)
    settings = file(
        "mine.toml",
        '\ufeff[mine]\r\nlang = "en"\r\nedited = "edited.conllu"\r\ntests = { Web = "web.vrt" }\r\n'
        'folds = 2\r\nepochs = 1\r\nlarge_text = "web.vrt"\r\nunlabelled = "raw.txt"\r\n'
        'labelled = "web.vrt"\r\noutputs.TreeTagger = { Web = "tool.vrt" }',
    )
    (experiment,) = read_experiments(settings)
    # The neural taggers' folds would only repeat what the HMM's show.
    jobs = {n: job for n, job in experiment.jobs().items() if "fold" not in n or "hmm" in n}
    tables = web_study.tables([experiment], {name: job() for name, job in jobs.items()})
    edited, *web = tables["mine-accuracy"]
    assert edited["Tagger"] == "HMM" and edited["Known"] == "100.0 ± 0.0"
    assert [row["Tagger"] for row in web] == ["HMM", "spaCy", "Stack-Hidden", "TreeTagger"]
    assert list(web[-1].values())[2:-1] == ["75.0", "100.0", "0.0", "25.0", "100.0"]
    assert list(tables["mine-confusions"][-1].values()) == ["TreeTagger", "NNS → NN 100%"]
    cures = [row for row in tables["mine-cures"] if row["Tagger"] == "HMM"]
    assert len(cures) == 5 and cures[0]["Cure"] == "none"


def test_times_from_several_processors_say_so():
    rows = [{"Seconds": "1", "Processor": name} for name in ("A", "A", "B")]
    assert pages.markdown(rows).endswith("| 1 | A |\n| 1 | B |")
    assert pages.markdown(rows[:2]).endswith("| 1 |\n\nProcessor: A.")


def test_cells_stay_text():
    assert pages.markdown([{"Tag": "$( a|b <i>", "Empty": ""}]).endswith(r"| \$( a\|b \<i> |")
