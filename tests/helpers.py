"""A toy treebank, and small pipelines to train on it."""

import random
import re
from pathlib import Path

import pytest
import spacy
from spacy.training.initialize import init_nlp
from thinc.api import Config
from typer.testing import CliRunner
from udtools.validator import Validator

from spacy_stackparse.cli import app
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.training import configs
from spacy_stackparse.training.data.readers import create_reader

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("spacy_stackparse/bundled/*.md")]
PAGES.sort()
NOUNS = ["dog", "cat", "bird", "farmer", "teacher", "robot"]
VERBS = ["see", "like", "follow", "help"]

# Narrower layers would save no time, and leave some seeds and processors with errors.
TINY = {
    **configs.SIZES["compact"],
    "word": 16,
    "char": 8,
    "char_embed": 8,
    "transformer": 8,
    "tag": 8,
    "tagger_lstm": (16, 1),
    "shared_lstm": (64, 1),
    "tagger_mlp": 32,
    "parser_lstm": (64, 1),
    "arc": 64,
    "label": 32,
    "dropout": 0.05,
    "batch": 200,
    "frozen": {"word": 0},
    "narrow": {"bottleneck": 32},
}


def asset(name):
    path = ROOT / "assets" / name
    if not path.exists():
        pytest.skip(f"assets/{name} is absent")
    return path


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in found if language in languages]


def conllu(text):
    """CoNLL-U from rows whose cells are parted by spaces. Missing cells are _."""
    lines = []
    for line in map(str.strip, text.strip().split("\n")):
        cells = line.split()
        is_row = line and not line.startswith("#")
        lines.append("\t".join(cells + ["_"] * (10 - len(cells))) if is_row else line)
    return "\n".join(lines) + "\n\n"


def toy_treebank(count, seed=0):
    generator = random.Random(seed)
    return "".join(_toy_sentence(generator, number) for number in range(count))


def _toy_sentence(generator, number):
    rows = []

    def add(form, lemma, upos, xpos, feats, relation, head=None):
        rows.append([form, lemma, upos, xpos, feats, head, relation])
        return rows[-1]

    def phrase(relation, head, preposition=None):
        start, noun = len(rows), generator.choice(NOUNS)
        if preposition:
            add(preposition, preposition, "ADP", "IN", "_", "case")
        add("the", "the", "DET", "DT", "Definite=Def|PronType=Art", "det")
        if generator.random() < 0.4:
            add(word := generator.choice(["big", "old"]), word, "ADJ", "JJ", "Degree=Pos", "amod")
        plural = generator.random() < 0.5
        features = "Number=Plur" if plural else "Number=Sing"
        row = add(noun + "s" * plural, noun, "NOUN", "NN" + "S" * plural, features, relation, head)
        for modifier in rows[start:-1]:
            modifier[5] = row
        return row

    subject, lemma = phrase("nsubj", None), generator.choice(VERBS)
    subject[5] = verb = add(
        "saw" if lemma == "see" else lemma.rstrip("e") + "ed",
        lemma,
        "VERB",
        "VBD",
        "Tense=Past",
        "root",
    )
    phrase("obj", verb)
    if generator.random() < 0.4:
        phrase("obl", verb, "near")
    rows[0][0] = "The"
    text = " ".join(row[0] for row in rows) + "."
    add(".", ".", "PUNCT", ".", "_", "punct", verb)
    numbers = {id(row): i for i, row in enumerate(rows, 1)}
    lines = [f"# sent_id = {'news' if number % 2 else 'blog'}-{number}", f"# text = {text}"]
    for i, (*cells, head, relation) in enumerate(rows, 1):
        misc = "SpaceAfter=No" if i == len(rows) - 1 else "_"
        lines.append(" ".join([str(i), *cells, str(numbers.get(id(head), 0)), relation, "_", misc]))
    return conllu("\n".join(lines))


def toy_tag_corpus(count, seed=1):
    """The toy language as word/TAG lines, in a tagset of one letter."""
    sentences = toy_treebank(count, seed).strip().split("\n\n")
    rows = ([line.split("\t") for line in s.split("\n")[2:]] for s in sentences)
    return "".join(" ".join(f"{r[1]}/{r[3][0].lower()}" for r in s) + "\n" for s in rows)


def tiny_config(treebank, steps=80, lang="en", overrides=None, **settings):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(configs.SIZES, "compact", TINY)
        text = configs.render_config(configs.Settings(lang, **settings))
    values = {
        "paths.train": str(treebank),
        "paths.dev": str(treebank),
        "system.bfloat16": False,
        "training.max_steps": steps,
        "training.eval_frequency": steps,
        "training.optimizer.learn_rate.peak": 0.02,
        "training.batcher.size": TINY["batch"],
        "corpora.dev.limit": 5,
        "components.stack_splitter.model.embed_width": 8,
        "components.stack_splitter.model.width": 16,
        "components.lemmatizer.model.hidden_width": 16,
    }
    if not settings.get("trees", True):
        values = {key: value for key, value in values.items() if not key.startswith("components.")}
    if "learn_rules" in text:
        values["nlp.tokenizer.learn_rules"] = False
    return Config().from_str(text, interpolate=False, overrides=values | (overrides or {}))


def initialised(treebank, **settings):
    return init_nlp(tiny_config(treebank, **settings))


def train(config, folder):
    folder.mkdir(parents=True, exist_ok=True)
    spacy.training.loop.train(init_nlp(config), folder)
    return folder / "model-best"


def examples(nlp, path, **settings):
    return list(create_reader(path, **settings)(nlp))


def network(nlp, component):
    return network_of(nlp.get_pipe(component).model).trainer.module


def analysis(doc):
    return [
        (t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), t.head.i, t.dep_, t.is_sent_start)
        for t in doc
    ]


def assert_well_formed(doc):
    has_words = any(not token.is_space for token in doc)
    for sentence in doc.sents:
        roots = [token for token in sentence if token.head == token]
        assert [token.dep_ for token in roots] == ["ROOT"]
        assert sum(token.dep_ == "ROOT" for token in sentence) == 1
        for token in sentence:
            assert sentence.start <= token.head.i < sentence.end
            assert token == roots[0] or roots[0].is_ancestor(token)
            assert not (has_words and token.head.is_space)


def stackparse(*arguments, input=None, fails=False):
    """Run a command. Gives its output or, where it `fails`, its message."""
    result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert (result.exit_code != 0) == fails, result.stderr
    return result.stderr if fails else result.stdout


def assert_valid_ud(text, folder):
    path = folder / "to-validate.conllu"
    path.write_text(text, encoding="utf-8", newline="")
    state = Validator(lang="ud", level=2, output=None).validate_files([str(path)])
    assert state.passed(), [str(e) for errors in state.error_tracker.values() for e in errors][:3]


def rows(text):
    """The cells of the word lines of CoNLL-U."""
    return [line.split("\t") for line in text.split("\n") if re.match(r"\d+\t", line)]
