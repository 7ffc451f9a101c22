import json

from helpers import conllu, stackparse

GOLD = conllu("""
    1 Mice mouse NOUN _ _ 2 nsubj 2:nsubj|4:nsubj
    2 fought fight VERB _ _ 0 root 0:root
    3 and and CCONJ _ _ 4 cc 4:cc
    4 scored score VERB _ _ 2 conj 2:conj:and
    5 . . PUNCT _ _ 2 punct 2:punct
""")
TRAIN = conllu("1 fought\n2 and\n3 scored\n4 .")


def evaluate(*arguments):
    return json.loads(stackparse("evaluate", *arguments, "--json"))


def test_lemmas_of_inflected_and_unknown_words(file, tmp_path):
    system = GOLD.replace("mouse", "Mouse").replace("fight", "fougeh")
    arguments = [file("gold.conllu", GOLD), "--system", file("system.conllu", system)]
    assert evaluate(*arguments)["lemma_accuracy"]["unknown"] is None
    arguments += ["--train", file("train.conllu", TRAIN)]
    assert evaluate(*arguments)["lemma_accuracy"] == {
        "all": {"words": 5, "accuracy": 60, "ignoring_case": 80},
        "inflected": {"words": 3, "accuracy": 33.33, "ignoring_case": 66.67},
        "unknown": {"words": 1, "accuracy": 0, "ignoring_case": 100},
    }
    tables = stackparse("evaluate", *arguments, "--html", tmp_path / "report.html")
    for text in (tables, (tmp_path / "report.html").read_text("utf-8")):
        assert "inflected" in text and "33.33" in text and "fougeh" in text


def test_elas(file):
    system = GOLD.replace("|4:nsubj", "").replace("conj:and", "conj")
    arguments = [file("gold.conllu", GOLD), "--system", file("system.conllu", system)]
    scores = evaluate(*arguments)
    assert (scores["elas"], scores["eulas"]) == (72.73, 90.91)
    assert evaluate(*arguments, "--ignore-punct")["elas"] == 66.67
    assert "ELAS" in stackparse("evaluate", *arguments)


def test_no_elas_without_a_graph_on_both_sides(file):
    rows = [line.split("\t") for line in GOLD.strip().split("\n")]
    noted = file("noted.conllu", conllu("\n".join(" ".join([*row[:8], "a-note"]) for row in rows)))
    gold = file("gold.conllu", GOLD)
    assert evaluate(gold, "--system", noted)["elas"] is None
    assert evaluate(noted, "--system", gold)["elas"] is None
    assert "ELAS" not in stackparse("compare", gold, gold, noted)
    assert "ELAS" in stackparse("compare", gold, gold, gold)
