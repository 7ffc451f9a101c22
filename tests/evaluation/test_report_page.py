import json
import random
import re
from xml.etree import ElementTree

import pytest
from helpers import conllu, stackparse

GOLD = conllu("""
    # sent_id = mice
    1 Mice mouse NOUN _ Number=Plur 2 nsubj
    2 ate eat VERB _ Tense=Past 0 root
    3 cheese cheese NOUN _ Number=Sing 2 obj
    4 today today NOUN _ Number=Sing 2 obl:unmarked

    # sent_id = dogs
    1 Dogs dog NOUN _ Number=Plur 2 nsubj
    2 bark bark VERB _ Tense=Pres 0 root
    3 . . PUNCT _ _ 2 punct
""")
SYSTEM = conllu("""
    1 Mice mice NOUN _ Number=Sing 2 nsubj
    2 ate eat VERB _ Tense=Past 0 root
    3 cheese cheese NOUN _ Number=Sing 2 obj
    4 today today ADV _ _ 2 obj

    1 Dogs dog NOUN _ Number=Plur 2 nsubj
    2 bark bark VERB _ Tense=Pres 0 root
    3 . . PUNCT _ _ 1 punct
""")


class Page:
    def __init__(self, text):
        self.text = text
        body = re.sub(
            r"<(input[^>]*)>", r"<\1/>", text[text.index("<body>") : text.index("</html>")]
        )
        self.body = ElementTree.fromstring(re.sub(' xmlns="[^"]*"', "", body))

    def click(self, table, *cells):
        [section] = [s for s in self.body.iter("section") if s.findtext("h3") == table]
        [row] = [
            row
            for row in section.iter("tr")
            if tuple("".join(cell.itertext()).strip() for cell in row[: len(cells)]) == cells
        ]
        return self.opened_by(row.find(".//input").get("id"))

    def opened_by(self, name):
        assert f"main:has(#{name}:checked) ~ aside .{name} {{" in self.text
        figures = self.body.find("aside").iter("figure")
        return [Figure(figure, name) for figure in figures if name in figure.get("class").split()]


class Figure:
    def __init__(self, element, row):
        self.name = element.findtext("figcaption")
        self.gold, self.predicted = element.iter("svg")
        self.places, self.marked = {}, []
        for word in self.gold.findall("g[@class='word']"):
            form = word.findtext("text")
            self.places[form] = int(word.get("transform")[10:-1])
            self.marked += [form for box in word.iter("rect") if row in box.get("class").split()]
        wrong = (part for part in self.predicted.iter() if "wrong" in part.get("class", "").split())
        self.errors = ["".join(part.itertext()) for part in wrong]


@pytest.fixture
def evaluate(file):
    def run(gold, system, *options):
        arguments = file("g.conllu", gold), "--system", file("s.conllu", system)
        return stackparse("evaluate", *arguments, *options)

    return run


@pytest.fixture
def page(evaluate, tmp_path):
    def make(gold, system, *options):
        evaluate(gold, system, "--html", tmp_path / "r.html", *options)
        return Page((tmp_path / "r.html").read_text("utf-8"))

    return make


def by_name(rows):
    return {name: tuple(values) for name, *values in (row.values() for row in rows)}


def test_the_headline_comes_last(evaluate):
    last = evaluate(GOLD, SYSTEM).split("\n\n")[-1]
    assert last.startswith("F1 scores") and re.search(r"\n  LAS +71.43", last)


def test_precision_and_recall(evaluate):
    scores = json.loads(evaluate(GOLD, SYSTEM, "--json"))
    assert by_name(scores["relations"]) == {
        "nsubj": (2, 2, 100, 100, 100),
        "root": (2, 2, 100, 100, 100),
        "obj": (1, 2, 50, 100, 66.67),
        "obl": (1, 0, None, 0, 0),
        "punct": (1, 1, 0, 0, 0),
    }
    assert by_name(scores["relation_confusions"]) == {"obl": ("obj", 1, 100, 1)}
    assert by_name(scores["features"])["Number"] == (4, 3, 66.67, 50, 57.14)
    assert by_name(scores["feature_values"])["Number=Plur"] == (2, 1, 100, 50, 66.67)
    assert by_name(scores["lemmas_by_upos"])["NOUN"] == (4, 75, 75)
    without = json.loads(evaluate(GOLD, SYSTEM, "--json", "--ignore-punct"))
    assert "punct" not in by_name(without["relations"])


def test_words_that_are_split_otherwise_count_and_unannotated_ones_do_not(evaluate, page):
    gold = conllu("1 icecream _ NOUN _ Number=Sing 2 nsubj\n2 melts _ VERB _ _ 0 root\n3 fast")
    system = conllu("""
        1 ice _ NOUN _ Number=Sing 2 compound
        2 cream _ NOUN _ Number=Sing 3 nsubj
        3 melts _ VERB _ _ 0 root
        4 fast _ ADV _ Degree=Pos 3 advmod
    """)
    scores = json.loads(evaluate(gold, system, "--json"))
    counts = {name: row[:2] for name, row in by_name(scores["relations"]).items()}
    assert counts == {"nsubj": (1, 1), "root": (1, 1), "compound": (0, 1)}
    assert by_name(scores["features"]) == {"Number": (1, 2, 0, 0, 0)}
    [example] = page(gold, system).click("Relations", "compound")
    assert example.marked == ["icecream"]


def test_a_row_opens_its_own_examples(page):
    report = page(GOLD, SYSTEM)
    for row, name, marked in [
        (("Relations", "obj"), "mice, line 2", ["today"]),
        (("Relations", "punct"), "dogs, line 8", ["."]),
        (("Relations most often confused", "obl", "obj"), "mice, line 2", ["today"]),
        (("Feature values", "Number=Plur"), "mice, line 2", ["Mice"]),
        (("Feature values", "Tense=Pres"), "dogs, line 8", ["bark"]),
        (("Lemmas most often missed", "Mice"), "mice, line 2", ["Mice"]),
        (("Confusion pairs", "NOUN", "ADV"), "mice, line 2", ["today"]),
        (("F1 scores", "UAS"), "dogs, line 8", []),
    ]:
        assert [(figure.name, figure.marked) for figure in report.click(*row)] == [(name, marked)]
    errors = report.click("Relations", "obj")[0].errors
    assert errors == ["obj", "“mice”", "Number=Sing", "ADV", "no Number"]
    assert all(report.opened_by(row.get("id")) for row in report.body.find("main").iter("input"))


def test_right_to_left_text_is_drawn_from_the_right(page):
    gold = conllu("1 ילד _ NOUN _ _ 2 nsubj\n2 אכל _ VERB _ _ 0 root\n3 TV _ NOUN _ _ 2 obj") + GOLD
    report = page(gold, gold)
    hebrew, english = (figure.places for figure in report.click("Relations", "obj"))
    assert hebrew["ילד"] > hebrew["אכל"] > hebrew["TV"] and english["Mice"] < english["ate"]


def test_of_a_long_sentence_the_part_with_the_error_is_drawn(page):
    gold = conllu(
        "1 w1 _ X _ _ 0 root\n" + "\n".join(f"{i} w{i} _ X _ _ 1 dep" for i in range(2, 301))
    )
    system = gold.replace("w200\t_\tX", "w200\t_\tSYM")
    [example] = page(gold, system).click("Confusion pairs", "X", "SYM")
    assert example.marked == ["w200"] and example.name.endswith("words 176 to 215 of 300")


def test_the_page_does_not_grow_with_the_corpus(page, monkeypatch):
    monkeypatch.setattr("spacy_stackparse.evaluation.gallery._WORDS", 100)
    monkeypatch.setattr("spacy_stackparse.evaluation.html._MOST_ROWS", 20)

    def corpus(size, seed):
        pick = random.Random(seed).randrange
        rows = "# k = {0}\n1 w{0} l{1} T{1} _ F{1}=v 0 root\n2 " + "x" * 500 + " _ X _ _ 1 r{1}"
        return "".join(conllu(rows.format(n, pick(size))) for n in range(size))

    small, large = (page(corpus(n, 0), corpus(n, 1), "--genre", "k").text for n in (300, 3000))
    assert len(large) < 1.2 * len(small) and "more rows" in large
