import io
import json
import random
from html.parser import HTMLParser
from itertools import product

import numpy as np
import pytest
from helpers import asset, conllu, stackparse
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from udtools import udeval

from spacy_stackparse.evaluation.comparison import randomised_test

GOLD = conllu("""
    # sent_id = news-1
    1 Dogs dog NOUN NNS _ 2 nsubj
    2 chase chase VERB VBP _ 0 root
    3 cats cat NOUN NNS _ 2 obj
    4 . . PUNCT . _ 2 punct

    # sent_id = blog-1
    1 Wow wow INTJ UH _ 0 root
""")
SYSTEM = GOLD.replace("NNS\t_\t2\tobj", "NN\t_\t2\tiobj").replace(".\t_\t2", ".\t_\t3")


def evaluate(*arguments):
    return json.loads(stackparse("evaluate", *arguments, "--json"))


def assert_official(gold, system):
    sides = [udeval.load_conllu(io.StringIO(p.read_text("utf-8")), "", {}) for p in (gold, system)]
    official = {
        name.lower(): float(f"{100 * score.f1:.2f}")
        for name, score in udeval.evaluate(*sides).items()
        if name not in ("ELAS", "EULAS") or (score.gold_total and score.system_total)
    }
    ours = evaluate(gold, "--system", system)
    assert {name: ours[name] for name in official} == official
    return ours


def random_analysis(text, generator):
    """Random sentences, tokens, multi-word tokens, tags and trees over a text."""
    pick, output = generator.choice, ""
    while text:
        lines, number = [], 0
        for _ in range(generator.randint(1, 5)):
            size = generator.randint(1, 3)
            token, text = text[:size], text[size:]
            if not token:
                break
            words = [pick(["a", "B", "b", token]) for _ in range(pick([1, 1, 2, 3]))]
            if len(words) > 1:
                lines.append(f"{number + 1}-{number + len(words)} {token}")
            for word in words if len(words) > 1 else [token]:
                relation = pick(["obj", "obj:x", "det", "punct"]) if number else "root"
                tags = [pick(["a", "_"]), pick(["X", "X", "DET"]), pick(["t", "_"])]
                feats = pick(["_", "_", "Case=A", "Typo=Yes"])
                arc = f"{generator.randint(1, number) if number else 0} {relation}"
                heads = generator.sample(
                    range(number + 2), pick([1, 1, 2])
                )  # up to the word itself
                edges = [f"{head}:{pick(['obj', 'obj:x', 'conj:x>obj'])}" for head in heads]
                arc += " " + "|".join(edges + ["1.1:obj"] * pick([0, 0, 1]))
                number += 1
                lines.append(f"{number} {word} {' '.join(tags)} {feats} {arc}")
        output += conllu("\n".join(lines))
    return output


@given(st.integers(0, 10**6))
def test_equal_to_the_official_scorer_whatever_the_tokens(tmp_path_factory, seed):
    generator, folder = random.Random(seed), tmp_path_factory.mktemp("scores")
    text = "".join(generator.choices("ab", k=120))
    for name in ("gold", "system"):
        (folder / f"{name}.conllu").write_text(random_analysis(text, generator))
    assert_official(folder / "gold.conllu", folder / "system.conllu")


def test_equal_to_the_official_scorer_on_a_real_parse(file, tmp_path):
    sentences = asset("en_ewt-ud-dev.conllu").read_text("utf-8").split("\n\n")[900:1200]
    gold = file("gold.conllu", "\n\n".join(sentences) + "\n\n")
    stackparse("convert", gold, tmp_path / "raw.txt")
    stackparse("parse", tmp_path / "raw.txt", "-o", tmp_path / "system.conllu")
    scores = assert_official(gold, tmp_path / "system.conllu")
    assert scores["words"] < 100
    assert evaluate(gold, "--model", "en", "--raw")["las"] == pytest.approx(scores["las"], abs=1)


def test_the_breakdowns(file):
    train = file("train.tsv", "Dogs\tX\nchase\tX\n.\tX\n")
    arguments = file("g.conllu", GOLD), "--system", file("s.conllu", SYSTEM), "--train", train
    scores = evaluate(*arguments)
    assert (scores["upos"], scores["xpos"], scores["uas"], scores["las"]) == (100, 80, 80, 60)
    assert scores["tagging"] == {
        "words": 5,
        "accuracy": 80,
        "known": 100,
        "unknown": 50,
        "unknown_rate": 40,
    }
    assert scores["coarse"]["accuracy"] == 100
    assert [(row["genre"], row["accuracy"]) for row in scores["genres"]] == [
        ("blog", 100),
        ("news", 75),
    ]
    assert (scores["genre_mean"]["accuracy"], scores["genre_deviation"]["accuracy"]) == (
        87.5,
        17.68,
    )
    assert scores["sentences_without_error"] == {"tags": 50, "tree": 50}
    assert scores["confusions"] == [
        {"gold": "NNS", "predicted": "NN", "errors": 1, "share_of_errors": 100}
    ]
    assert scores["missed_tags"][0]["accuracy"] == 50
    assert scores["by_tagging"][1] == {"tag": "wrong", "words": 1, "uas": 100, "las": 0}
    assert {"pattern": "NNS→NN", "words": 1, "uas": 100, "las": 0} in scores["by_pattern"]
    assert [(row["length"], row["las"]) for row in scores["by_arc_length"]] == [
        ("root", 100),
        ("1", 50),
        ("2", 0),
    ]
    assert scores["by_sentence_length"] == [{"length": "1-10", "words": 5, "uas": 80, "las": 60}]
    assert {"relation": "punct", "words": 1, "uas": 0, "las": 0} in scores["by_relation"]

    ptb = evaluate(*arguments, "--ignore-punct", "--coarse", file("map.tsv", "NNS\tplural\r\n\r\n"))
    assert (ptb["uas"], ptb["las"], ptb["coarse"]["accuracy"]) == (100, 75, 80)
    assert "By genre" in stackparse("evaluate", *arguments)


def test_a_tagged_corpus_has_no_tree_scores_and_takes_genres_from_attributes(file):
    text = '<text kind="a">\n<s>\nDogs\tNNS\nbark\t_\n</s>\n</text>\n'
    text += '<text kind="b">\n<s>\nThe\tXX\n</s>\n</text>\n'
    scores = evaluate(file("a.vrt", text), "--model", "en", "--genre", "kind")
    assert (scores["xpos"], scores["upos"], scores["las"]) == (50, None, None)
    assert [row["accuracy"] for row in scores["genres"]] == [100, 0]
    assert scores["tagging"]["unknown_rate"] is not None


def test_different_texts_name_both_lines(file):
    system = file("s.conllu", "\n" + GOLD.replace("cats", "rats"))
    message = stackparse("evaluate", file("g.conllu", GOLD), "--system", system, fails=True)
    assert (
        "g.conllu, line 4, has 'cats' where" in message
        and "s.conllu, line 5, has 'rats'" in message
    )
    short = file("short.conllu", GOLD.split("\n\n")[0])
    assert "short.conllu ends" in stackparse(
        "evaluate", system.with_stem("g"), "--system", short, fails=True
    )


def test_the_page_is_self_contained_and_text_stays_text(file, tmp_path):
    def hostile(text):
        return text.replace("cats", "<script>").replace("NNS", "<img>").replace("obj", '"><a>')

    gold, system = file("g.conllu", hostile(GOLD)), file("s.conllu", hostile(SYSTEM))
    stackparse("evaluate", gold, "--system", system, "--html", tmp_path / "r.html")
    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed((tmp_path / "r.html").read_text("utf-8"))
    assert {"svg", "rect", "path", "table"} <= tags
    assert not tags & {"script", "img", "a", "link", "src", "href"} and "<script>" in texts


def test_bikels_test_matches_full_enumeration():
    a = np.array([[3, 5, 5], [4, 4, 4], [1, 6, 5], [2, 3, 3], [5, 9, 9], [2, 2, 2]])
    b = np.array([[5, 5, 5], [3, 4, 4], [4, 6, 6], [3, 3, 3], [8, 9, 9], [2, 2, 2]])

    def gap(swapped):
        sides = [np.where(np.array(swapped)[:, None], *pair).sum(0) for pair in ((a, b), (b, a))]
        return abs(np.subtract(*(2 * right / (gold + system) for right, gold, system in sides)))

    gaps = [gap(swapped) for swapped in product([False, True], repeat=len(a))]
    assert randomised_test(a, b, 1000, 0) == np.mean(np.array(gaps) >= gaps[0] - 1e-12)


def test_compare_models_and_files(treebank, toy_model, file):
    worse = file("w.conllu", treebank.read_text().replace("\tJJ\t", "\tNN\t").replace("amod", "x"))
    result = json.loads(stackparse("compare", treebank, worse, treebank, "--json"))
    assert result == json.loads(stackparse("compare", treebank, worse, treebank, "--json"))
    assert result["las"]["difference"] > 0 and result["las"]["p_randomised"] < 0.001
    assert (result["uas"]["difference"], result["uas"]["p_randomised"]) == (0, 1)
    by_genre = [row["las"] for row in evaluate(treebank, "--system", worse)["genres"]]
    expected = stats.ttest_rel(by_genre, [100, 100]).pvalue
    assert result["las"]["p_t_test"] == pytest.approx(expected, abs=1e-3)
    changes = {row["tag"]: (row["tagging"], row["las"]) for row in result["by_tag"]}
    assert changes["JJ"] == (100, 100) and changes["DT"] == (0, 0)
    assert "over 4 folds" in stackparse("compare", treebank, worse, toy_model, "--folds", 4)
