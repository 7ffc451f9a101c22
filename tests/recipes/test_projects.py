"""Each recipe and the top-level project, through `spacy project run`, on toy data."""

import json
import os
import re
import shutil
import subprocess
import sys
from itertools import count
from zipfile import ZipFile

import numpy as np
import pytest
import spacy
import srsly
from helpers import NOUNS, ROOT, assert_well_formed, rows, toy_treebank
from spacy.training import Example

from spacy_stackparse.ml.transformer.hub import FOLDER_VARIABLE

FEW_STEPS = "--training.max_steps 2 --training.eval_frequency 2 --training.batcher.size 100"
TRANSFORMERS = ("roberta-base", "gbert-base", "xlm-roberta-base")
TEXT = "The dog saw the cat. The farmer helped the robots."
# Collecting garbage is a third of a short command's time.
NO_COLLECTION = "import atexit, gc; gc.disable(); atexit.register(gc.freeze)"
BUILT = shutil.ignore_patterns("assets", "corpus", "training", "metrics", "packages", "*.lock")


class Toy:
    """Writes the toy language in the assets' formats, with other sentences each time."""

    def __init__(self):
        self.seeds = count(10)

    def treebank(self, size=20):
        return toy_treebank(size, next(self.seeds))

    def tagged(self, size=6):
        sentences = self.treebank(size).strip().split("\n\n")
        return [[(row[1], row[4]) for row in rows(sentence)] for sentence in sentences]

    def texts(self):
        return re.findall("# text = (.*)", self.treebank(4))

    def lines(self, pattern="{}"):
        return "".join(pattern.format(text) + "\n" for text in self.texts())

    def columns(self, pattern, size=6, sentence="{}\n"):
        blocks = ("".join(pattern.format(*word) + "\n" for word in s) for s in self.tagged(size))
        return "".join(map(sentence.format, blocks))

    def xquad(self):
        context, *questions = self.texts()
        paragraph = {"context": context, "qas": [{"question": text} for text in questions]}
        return json.dumps({"data": [{"paragraphs": [paragraph]}]})

    def ewt_and_ark(self):
        files = {f"en_ewt-ud-{split}.conllu": self.treebank() for split in ("train", "dev", "test")}
        return files | {"oct27.train": self.columns("{}\t{}")}

    def empirist(self):
        parts = [("cmc", "train", 100), ("cmc", "test", 6), ("web", "test", 6)]
        texts = "".join(
            f'<text subcorpus="{subcorpus}" set="{split}" id="{subcorpus}_{split}">\n'
            + self.columns("{}\t{}", size, "<s>\n{}</s>\n")
            + "</text>\n"
            for subcorpus, split, size in parts
        )
        return f"<corpus>\n{texts}</corpus>\n"


def write_assets(project, files):
    """A dict is an archive. Only what the project would download may be written."""
    listed = {asset["dest"] for asset in srsly.read_yaml(project / "project.yml")["assets"]}
    assert {f"assets/{name}" for name in files} <= listed
    (project / "assets").mkdir()
    for name, content in files.items():
        if isinstance(content, str):
            (project / "assets" / name).write_text(content, "utf-8")
            continue
        with ZipFile(project / "assets" / name, "w") as archive:
            for member, text in content.items():
                archive.writestr(member, text)


@pytest.fixture(scope="module")
def transformers_folder(bert, tmp_path_factory):
    """Stand-ins with as many layers as the recipes read."""
    import transformers

    folder = tmp_path_factory.mktemp("transformers")
    config = transformers.BertConfig.from_pretrained(bert, num_hidden_layers=10)
    model = transformers.BertModel(config)
    for name in TRANSFORMERS:
        model.save_pretrained(shutil.copytree(bert, folder / name))
    return folder


def large_pipeline(lang, folder):
    """Stands in for spaCy's large pipelines: static vectors, a tagger and entities."""
    nlp = spacy.blank(lang)
    for number, noun in enumerate(NOUNS):
        nlp.vocab.set_vector(noun, np.eye(len(NOUNS), dtype="f")[number])
    nlp.add_pipe("tok2vec")
    nlp.add_pipe("tagger")
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc("The dog"), {"tags": ["DT", "NN"]})])
    nlp.add_pipe("entity_ruler", "ner").add_patterns(
        [{"label": "ORG", "pattern": n} for n in NOUNS]
    )
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy whose package has model cards but no pipelines, so that loading one would fail."""
    package = shutil.copytree(
        ROOT / "spacy_stackparse",
        tmp_path / "spacy_stackparse",
        ignore=shutil.ignore_patterns("bundled"),
    )
    (package / "bundled").mkdir()
    for card in ROOT.glob("spacy_stackparse/bundled/*.md"):
        shutil.copy(card, package / "bundled")
    with (package / "__init__.py").open("a") as file:
        file.write(f"open({str(tmp_path / 'imported')!r}, 'w').close()\n")
    (tmp_path / "sitecustomize.py").write_text(NO_COLLECTION)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    yield tmp_path
    assert (tmp_path / "imported").exists(), "The commands ran another copy of the package."


@pytest.fixture
def recipes(checkout, transformers_folder, monkeypatch):
    folder = shutil.copytree(ROOT / "recipes", checkout / "recipes", ignore=BUILT)
    # A few steps reach no floor.
    for path in folder.glob("*/bundle.toml"):
        path.write_text(re.sub(r"= \d+\.\d+", "= 0", path.read_text("utf-8")), "utf-8")
    monkeypatch.setenv(FOLDER_VARIABLE, str(transformers_folder))
    return folder


def run_all(project, **variables):
    options = [str(part) for name, value in variables.items() for part in (f"--vars.{name}", value)]
    run = subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "all", project, *options],
        cwd=project,
        env=os.environ | {"SPACY_CONFIG_OVERRIDES": FEW_STEPS},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout[-5000:]


def rebuilt(checkout, name, **options):
    """The new pipeline, which must be built like the one that is shipped."""
    nlp = spacy.load(checkout / "spacy_stackparse/bundled" / name, **options)
    shipped = ROOT / "spacy_stackparse/bundled" / name
    config = spacy.util.load_config(shipped / "config.cfg").interpolate()
    assert nlp.pipe_names == config["nlp"]["pipeline"]
    for component in ("stack_splitter", "stack_encoder", "stack_tagger", "stack_parser"):
        new, old = (
            {k: v for k, v in c["components"][component]["model"].items() if k.endswith("width")}
            for c in (nlp.config.interpolate(), config)
        )
        assert new.items() >= old.items()
    meta = srsly.read_json(shipped / "meta.json")
    assert nlp.meta["name"] == meta["name"]
    assert nlp.meta["performance"].keys() == meta["performance"].keys()
    assert not len(nlp.vocab.vectors)
    assert_well_formed(nlp(TEXT))
    return nlp


def assert_same_tokens_and_sentences(student, teacher):
    assert student.tokenizer.rules == teacher.tokenizer.rules
    models = ((nlp.path / "stack_splitter/model").read_bytes() for nlp in (student, teacher))
    assert len(set(models)) == 1


def test_the_english_recipe(recipes, checkout):
    toy, project = Toy(), recipes / "en"
    masc = "".join(" ".join(map("_".join, sentence)) + "\n" for sentence in toy.tagged())
    files = toy.ewt_and_ark()
    leaked = re.search("# text = (.*)", files["en_ewt-ud-test.conllu"])[1]
    files |= {
        "en_gum-ud-dev.conllu": toy.treebank(),
        "gum.zip": {
            "gum/not-to-release/sources/GUM_news_korea.conllu": (open_gum := toy.treebank()),
            "gum/not-to-release/sources/GUM_fiction_moon.conllu": toy.treebank(),
        },
        "masc_tagged.zip": {"masc/written/a.txt": masc},
        "goemotions-train.tsv": toy.lines("{}\t1"),
        "newstest2019-src.eng.txt": toy.lines() + leaked,
        "xquad.en.json": toy.xquad(),
        "gap-development.tsv": toy.lines("1\t{0} {0}"),
        "gap-test.tsv": toy.lines("1\t{}"),
        "disfl-qa-train.json": json.dumps({text: {"original": text} for text in toy.texts()}),
        "tatoeba-en.txt": toy.lines(),
        "onestop.zip": {"corpus/Adv-Txt/a.txt": toy.lines()},
    }
    write_assets(project, files)
    large = large_pipeline("en", checkout / "large")
    run_all(project, vectors=large, labeller=large, splitter_steps=2)
    student, teacher = rebuilt(checkout, "en"), rebuilt(checkout, "en-trf")
    assert_same_tokens_and_sentences(student, teacher)
    assert "ark" in student(TEXT)[0]._.tags
    assert student.pipe_labels["stack_ner"] == teacher.pipe_labels["stack_ner"] == ["ORG"]
    assert (project / "corpus/gum-train.conllu").read_text("utf-8") == open_gum
    assert leaked not in (project / "corpus/en-prose.txt").read_text("utf-8")
    assert "en_ewt-ud-test, raw" in (project / "metrics/en-trf.md").read_text("utf-8")


def test_the_german_recipe(recipes, checkout):
    toy, project = Toy(), recipes / "de"
    files = {
        # One run of ten sentences in 25 is held out.
        "de_gsd-ud-dev.conllu": toy.treebank(250),
        "de_gsd-ud-test.conllu": toy.treebank(),
        "de_pud-ud-test.conllu": toy.treebank(),
        "empirist.vrt": toy.empirist(),
        "newstest2019-ref.deu.txt": toy.lines(),
        "xquad.de.json": toy.xquad(),
        "europarl_raw.zip": {"europarl/german/a.de": toy.lines()},
        "universal_treebanks_v20.zip": {"all/ch/de/de-train.conll": toy.columns("1\t{}")},
        "klexikon.zip": {
            "data/raw/klexikon/a.txt": toy.lines(),
            "data/validation/wiki/a.txt": toy.lines("{}\n"),
        },
    }
    write_assets(project, files)
    run_all(project, vectors=large_pipeline("de", checkout / "large"), splitter_steps=2)
    student, teacher = rebuilt(checkout, "de"), rebuilt(checkout, "de-trf")
    assert_same_tokens_and_sentences(student, teacher)
    assert student.get_pipe_config("stack_tagger")["tag_head"] == "ibk"
    assert "de-empirist-test-chat" in (project / "metrics/de.md").read_text("utf-8")


def test_the_multilingual_recipe(recipes, checkout):
    toy, project = Toy(), recipes / "xx"
    table = (project / "treebanks.tsv").read_text("utf-8").splitlines(keepends=True)
    french = [row for row in table if row.startswith(("treebank", "fr_gsd"))]
    (project / "treebanks.tsv").write_text("".join(french), "utf-8")
    sizes = {"fr_gsd-ud-dev": 50, "fr_gsd-ud-test": 10, "de_gsd-ud-dev": 40}
    sizes |= {"de_pud-ud-test": 10, "en_ewt-ud-train": 160}
    treebanks = {f"{name}.conllu": toy.treebank(size) for name, size in sizes.items()}
    # Without sentences, it needs no analyser.
    write_assets(project, treebanks | {"tatoeba-fr.txt": ""})
    run_all(project, splitter_steps=2)
    nlp = rebuilt(checkout, "xx", config={"system.language": "fr"})
    config = nlp.config.interpolate()
    assert config["components"]["stack_encoder"]["model"]["treebank"] == "fr"
    assert config["components"]["lemmatizer"]["language"] == "fr"
    assert config["nlp"]["tokenizer"]["language"] == "fr"
    assert {"name": "UD French-GSD", "license": "CC BY-SA 4.0"} in nlp.meta["sources"]
    assert "| `fr` | French-GSD |" in (project / "metrics/xx.md").read_text("utf-8")


def test_the_project_that_users_copy(checkout):
    project = checkout / "my project"
    project.mkdir()
    shutil.copy(ROOT / "project.yml", project)
    write_assets(project, Toy().ewt_and_ark())
    # Building a wheel would download setuptools.
    run_all(project, build="none")
    assert "las" in srsly.read_json(project / "metrics/test.json")
    nlp = spacy.load(project / "packages/en_my_parser-0.1.0/en_my_parser/en_my_parser-0.1.0")
    doc = nlp(TEXT)
    assert_well_formed(doc)
    assert "ark" in doc[0]._.tags
