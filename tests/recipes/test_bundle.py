import shutil
from pathlib import Path

import bundle
import pytest
import spacy
import srsly

SETTINGS = """
[{name}]
pipeline = "{name}"
max_megabytes = 5
example = "The dog saw the cat."
test = "test.conllu"
floors.gold = {{ las = 50 }}
floors.raw = {{ words = 50 }}
meta = {{ name = "{name}_toy" }}
sources = {{ Toy = "CC0" }}
"""
NAMES = ("first", "second")


@pytest.fixture
def shipped(toy_model, treebank, file, tmp_path, monkeypatch):
    """The package's folder, with two old pipelines. Two new ones are in the working directory."""
    monkeypatch.chdir(tmp_path)
    nlp = spacy.load(toy_model)
    nlp.config["paths"]["tags_letters"] = "letters.pos"
    for name in NAMES:
        nlp.to_disk(name)
        file(f"bundled/{name}/old", "old")
        file(f"bundled/{name}.md", "# A card")
    file("test.conllu", "\n\n".join(treebank.read_text().split("\n\n")[:10]) + "\n\n")
    file("bundle.toml", "".join(SETTINGS.format(name=name) for name in NAMES))
    return Path("bundled")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def edit(path, old, new):
    """Its last occurrence, which in bundle.toml is the second pipeline's."""
    before, found, after = Path(path).read_text().rpartition(old)
    assert found
    Path(path).write_text(before + new + after)


def without_lemmatizer():
    nlp = spacy.load("second")
    nlp.remove_pipe("lemmatizer")
    nlp.to_disk("second")


def test_a_sound_pipeline_replaces_the_old_one_whole_and_records_its_scores(shipped):
    bundle.main(Path("bundle.toml"), shipped, only="second")
    assert sorted(p.name for p in shipped.iterdir()) == ["first", "first.md", "second", "second.md"]
    assert (shipped / "first/old").exists() and not (shipped / "second/old").exists()
    nlp = spacy.load(shipped / "second")
    assert nlp.meta["name"] == "second_toy" and 0.5 < nlp.meta["performance"]["dep_las"] <= 1
    assert nlp.meta["sources"] == [{"name": "Toy", "license": "CC0"}]


FAULTS = {
    "doesn't load": lambda: Path("second/stack_parser/model").write_bytes(b"cut"),
    "doesn't set LEMMA": without_lemmatizer,
    "may have 0.01": lambda: edit("bundle.toml", "max_megabytes = 5", "max_megabytes = 0.01"),
    "no model card": lambda: Path("bundled/second.md").unlink(),
    "gold las is .* below the floor of 101": lambda: edit("bundle.toml", "las = 50", "las = 101"),
    "raw words is .* below": lambda: edit("bundle.toml", "words = 50", "words = 101"),
    "paths.tags_letters is the absolute path": lambda: edit(
        "second/config.cfg", "letters.pos", "inline:/data/letters.pos"
    ),
    "meta.json names the folder": lambda: srsly.write_json(
        "second/meta.json", srsly.read_json("second/meta.json") | {"notes": str(Path.cwd())}
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_in_one_pipeline_leaves_both_as_they_were(message, shipped):
    FAULTS[message]()
    before = contents(shipped)
    with pytest.raises(SystemExit, match=f"^Can't bundle second: .*{message}"):
        bundle.main(Path("bundle.toml"), shipped)
    assert contents(shipped) == before


def test_a_swap_that_fails_halfway_is_undone(shipped):
    before = contents(shipped)
    shutil.copytree("first", "staged/first")
    with pytest.raises(FileNotFoundError):
        bundle.swap(list(NAMES), Path("staged"), shipped)
    assert contents(shipped) == before
