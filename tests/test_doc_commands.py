"""The shell examples of the manual, run on toy files with a tiny network."""

import gzip
import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer
from helpers import NOUNS, PAGES, ROOT, TINY, blocks, toy_tag_corpus, toy_treebank
from spacy.cli._util import app as spacy_app
from typer.testing import CliRunner

from spacy_stackparse.cli import app
from spacy_stackparse.training.configs import SIZES

PROGRAMS = {"stackparse": app, "spacy": spacy_app}
ONE_STEP = " --training.max_steps 1 --training.eval_frequency 1 --nlp.tokenizer.learn_rules false"
SHORTCUTS = {
    "en_core_web_sm": "blank:en",
    "--folds 10": "--folds 2",
    "--n-process 2": "",
    "--build wheel": "--build none",
}
# Ray and the server have their own tests, a project needs corpora, and ptb's network is large.
NOT_RUN = re.compile(r"stackparse (annotate|serve)|spacy project|ptb")


def commands(page):
    """Each command line, and what is piped into it."""
    script = "".join(code for _, code in blocks(page, "sh"))
    found = re.findall(r'^(?:echo "(.*)" \| )?((?:stackparse|spacy) .*)', script, re.MULTILINE)
    return [(line, piped) for piped, line in found]


def write_users_files(file, pipeline):
    treebank, tagged = toy_treebank(20), toy_tag_corpus(20)
    for name in ("train", "dev", "test", "corpus", "stanza", "partial"):
        file(f"{name}.conllu", treebank)
    for name in ("my-genre", "my-test", "forum-gold"):
        file(f"{name}.conllu", treebank)
    for name in ("book", "forum", "raw"):
        file(f"{name}.txt", f"The dog saw the {name}. The cats liked it.\n")
    # Enough to both learn from and score.
    file("reviews.txt", "".join(f"The dog saw {n} cats. They liked it.\n\n" for n in range(8)))
    file(
        "news.txt", "The dog saw the news. The cats liked it. Prices have risen again this year.\n"
    )
    for name in ("train", "dev", "corpus"):
        file(f"{name}.vrt", "<s>\nDogs\tNNS\tNOUN\nbark\tVBP\tVERB\n</s>\n")
    for name in ("gold", "treetagger"):
        file(f"dewac-{name}.vrt", "<s>\nSchön\tADJD\tschön\n</s>\n".encode("latin-1"))
    file("notes.txt.gz", gzip.compress(b"It works."))
    for name in ("train", "dev"):
        file(f"{name}.iob2", "The\tO\ndog\tB-PET\nsaw\tO\nAnn\tB-PERSON\n.\tO\n\n" * 3)
    file("tweets.tsv", "lol\tINTJ\ndogs\tNOUN\n")
    file("reviews.csv", "id,body,stars\n1,The dog saw the cat.,5\n")
    file("articles.xml", '<doc id="1"><p>The <b>dog</b> saw the cat.</p></doc>')
    file("page.html", "<p>The dog saw the cat.<p>The cats liked it.")
    file("peoples-daily.pos", tagged)
    file("masc/a.txt", tagged.replace("/", "_"))
    vectors = f"{len(NOUNS)} 2\n" + "".join(f"{noun} 1 {len(noun)}\n" for noun in NOUNS)
    file("cc.nl.300.vec.gz", gzip.compress(vectors.encode()))
    file("configs/hmm.cfg", (ROOT / "configs/hmm.cfg").read_bytes())
    Path("packages").mkdir()
    shutil.copytree(pipeline, "my-pipeline")


def run(line, piped=None):
    program, *arguments = shlex.split(line, comments=True)
    result = CliRunner().invoke(PROGRAMS[program], arguments, input=piped, catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if not all(NOT_RUN.search(line) for line, _ in commands(page))],
    ids=lambda page: page.name,
)
def test_the_commands_of_a_page_run(page, file, toy_model, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(SIZES, "compact", TINY)
    write_users_files(file, toy_model)
    if "config.cfg out " not in str(commands(page)):
        shutil.copytree(toy_model, "out/model-best")
    if "cross-validate" in str(commands(page)):
        run("stackparse init-config config.cfg")
    for line, piped in commands(page):
        for slow, quick in SHORTCUTS.items():
            line = line.replace(slow, quick)
        if name := re.search(r"--transformer (\S+)", line):
            line = line.replace(name[1], shlex.quote(str(request.getfixturevalue("bert"))))
        if re.match("spacy train|stackparse (train|distill|cross-validate)", line):
            line += ONE_STEP
        if line.startswith("stackparse adapt"):
            line += " --epochs 1"
        if not NOT_RUN.search(line):
            run(line, piped)


def test_the_commands_that_are_not_run_have_their_options():
    lines = [line for page in PAGES for line, _ in commands(page) if NOT_RUN.search(line)]
    assert lines
    for line in lines:
        program, *words = shlex.split(line, comments=True)
        command = typer.main.get_command(PROGRAMS[program])
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        known = {option for parameter in command.params for option in parameter.opts}
        # Options with a dot are config overrides.
        assert {word for word in words if re.fullmatch(r"--?[\w-]+", word)} <= known, line
