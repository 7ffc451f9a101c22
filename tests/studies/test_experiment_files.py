from dataclasses import replace

import pytest
import web_study
from experiment_files import check_inputs, prepare_to_resume, read_experiments
from helpers import blocks

from spacy_stackparse import InputError


def test_the_manuals_experiment_has_the_runs_that_it_names(file):
    ((_, settings),) = blocks(web_study.PAGE, "toml")
    (experiment,) = read_experiments(file("mine.toml", settings))
    assert {"tiger_hmm", "tiger_hmm_fold_10", "tiger_treetagger"} <= set(experiment.jobs())


@pytest.mark.parametrize(
    "text, cause",
    [
        ("[mine\n", "line 1"),
        ('[mine]\nlang = "de"\n', "edited"),
        ('lang = "de"\n', r"such as \[mine\]"),
        ('[m]\nlang = "de"\nedited = "a"\ntests = "b"', "tests: .*dictionary"),
        ('[m]\nlang = "de"\nedited = "a"\ntests = {A = "b"}\nfolds = 1\nepoch = 2', "folds.*epoch"),
        ('[m]\nlang = "de"\nedited = "a"\ntests = {A = "b"}\noutputs.TT = {B = "c"}', "each test"),
        ('[m]\nlang = "de"\nedited = "a"\ntests = {A = "b"}\noutputs."T/T" = {A = "c"}', "T/T"),
    ],
)
def test_mistakes_in_the_experiments_name_the_file(file, text, cause):
    with pytest.raises(InputError, match=rf"mine\.toml: .*{cause}"):
        read_experiments(file("mine.toml", text))


def test_a_missing_corpus_stops_the_study_before_it_trains(file, tmp_path):
    settings = file("mine.toml", '[m]\nlang = "de"\nedited = "no.conllu"\ntests = {A = "b.vrt"}')
    with pytest.raises(InputError, match=r"no\.conllu"):
        web_study.main([str(settings)])
    assert list(tmp_path.iterdir()) == [settings]


@pytest.fixture
def experiment(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("edited", "gold", "tool"):
        file(f"{name}.vrt", "<s>\nEs\tPPER\ntaut\tVVFIN\ndamit\tPROAV\n</s>\n")
    settings = 'lang = "de"\nedited = "edited.vrt"\ntests.A = "gold.vrt"\noutputs.TT.A = "tool.vrt"'
    return read_experiments(file("mine.toml", f"[mine]\n{settings}"))[0]


@pytest.mark.parametrize("name", ["gold.vrt", "tool.vrt"])
@pytest.mark.parametrize(
    "rows, cause",
    [
        (b"Es\ntaut\ndamit\n", "no XPOS tags"),
        (b"Es\tes\tPPER\ntaut\ttauen\tVVFIN\ndamit\tdamit\tPROAV\n", "lacks: es"),
        (b"sch\xf6n\tADJD\n", "--encoding"),
    ],
)
def test_files_that_would_score_nothing_are_refused(experiment, file, name, rows, cause):
    file(name, rows)
    with pytest.raises(InputError, match=f"{name}.*{cause}.*stackparse convert"):
        check_inputs(experiment)


@pytest.mark.parametrize("setting", ["lang", "vectors"])
def test_unknown_languages_and_vectors_are_refused(experiment, setting):
    with pytest.raises(InputError, match=f"{setting} = 'deutsch'"):
        check_inputs(replace(experiment, **{setting: "deutsch"}))


def test_another_spelling_of_a_tag_is_pointed_out(experiment, file, capsys):
    file("tool.vrt", "Es\tPPER\ntaut\tVVFIN\ndamit\tPAV\n")
    check_inputs(experiment)
    assert capsys.readouterr().err == "tool.vrt has tags that edited.vrt lacks: PAV (1).\n"


def test_runs_are_only_resumed_with_their_settings(experiment, file, tmp_path):
    prepare_to_resume(replace(experiment, epochs=1), tmp_path)
    prepare_to_resume(experiment, tmp_path)
    trained, scored = file("mine_hmm.json", "{}"), file("mine_tt.json", "{}")
    prepare_to_resume(replace(experiment, outputs={"TT": {"A": "other.vrt"}}), tmp_path)
    assert trained.exists() and not scored.exists()
    with pytest.raises(InputError, match="other settings: tests"):
        prepare_to_resume(replace(experiment, tests={"B": "gold.vrt"}), tmp_path)
