import pytest
from helpers import initialised

from spacy_stackparse.errors import InputError
from spacy_stackparse.lemmas.lexicon import look_up, read_lexicon

TAGS = {"NNS", "VBD"}
CLEAN = "saw\tVERB\tsee\nmice\tmouse\nNew York\t\tNYC\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n").strip(),
        "# Ours\nForm\tTag\tLemma\n" + CLEAN.replace("VERB", "verb").replace("\t\t", "\t_\t"),
        CLEAN.replace("\t", ";") + ";;\n",
        'saw, VERB, see\nmice,mouse,\n"New York",,NYC\n',
    ],
)
def test_files_as_people_save_them(file, text):
    expected = {"saw": {"VERB": "see"}, "mice": {"": "mouse"}, "New York": {"": "NYC"}}
    assert read_lexicon(file("lemmas.txt", text), TAGS) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mice\tmouse\ngeese\n", "line 2: expected a form"),
        ("Our lemmas\nmice\tmouse\n", "line 1: expected a form"),
        ("saw\tsee\tVERB\n", "line 1: the pipeline has no tag 'see'"),
        ("saw\tVERB\t\n", "line 1: 'VERB' is a tag"),
        ("saw see\n\nsaw saw\n", "line 3: 'saw' already has the lemma 'see'"),
    ],
)
def test_mistakes_are_named(file, text, message):
    with pytest.raises(InputError, match=f"lemmas.txt, {message}"):
        read_lexicon(file("lemmas.txt", text), TAGS)


def test_rows_must_be_rows():
    with pytest.raises(InputError, match="Entry 1 of the lexicon"):
        read_lexicon(["ab", "cd"], TAGS)


def test_the_narrowest_entry_wins():
    rows = [("saw", "any"), ("saw", "VERB", "class"), ("saw", "VBD", "tag"), ("Saw", "name")]
    lexicon = read_lexicon(rows, TAGS)
    assert look_up(lexicon, "SAW", "VBD", "VERB") == "tag"
    assert look_up(lexicon, "s\u00adaw", "VB", "VERB") == "class"
    assert look_up(lexicon, "saw", "", "") == "any"
    assert look_up(lexicon, "Saw", "VBD", "VERB") == "name"
    assert look_up(lexicon, "saws", "", "") is None


def test_a_config_names_one_that_the_pipeline_then_keeps(treebank, file):
    path = file("lemmas.tsv", "dogs\thound\n")
    overrides = {"initialize.components": {"lemmatizer": {"lexicon": str(path)}}}
    nlp = initialised(treebank, overrides=overrides)
    path.unlink()
    assert nlp("The dogs saw the cat.")[1].lemma_ == "hound"
