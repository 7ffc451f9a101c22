import itertools
import pickle

import numpy as np
import pytest
import spacy
from helpers import ROOT, examples, train
from spacy.tokens import Doc

from spacy_stackparse import InputError
from spacy_stackparse.ml.hmm import Counts, HiddenMarkovModel

CORPUS = """\
the/D can/N fell/V
they/P can/M swim/V
the/D baker/N walked/V
they/P jumped/V
the/D painter/N saw/V Miller/Z
they/P saw/V Turner/Z
they/P saw/V fish/N
"""


@pytest.fixture
def corpus(file):
    return file("train.pos", CORPUS * 2)


def trained(corpus, **settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("hmm_tagger").initialize(lambda: examples(nlp, corpus), **settings)
    return nlp


def tags(nlp, text):
    return "".join(token.tag_ for token in nlp(text))


def test_context_suffix_and_capital_decide(corpus):
    nlp = trained(corpus)
    assert tags(nlp, "they can swim") == "PMV" and tags(nlp, "the can fell") == "DNV"
    assert tags(nlp, "the glorper glorped") == "DNV"
    assert [tags(nlp, f"they saw {word}") for word in ("glorper", "Glorper")] == ["PVN", "PVZ"]
    assert tags(nlp, "") == "" and tags(nlp, "they  jumped") == "P_SPV"


def test_viterbi_finds_the_likeliest_sequence():
    generator, counts = np.random.default_rng(0), Counts()
    for _ in range(60):
        counts.add(generator.choice(list("abcd"), 4), generator.choice(list("XYZ"), 4).tolist())
    hmm = HiddenMarkovModel(counts)
    assert hmm.weights.sum() == pytest.approx(1)

    def score(words, ids):
        path = [0, 0, *ids, 0]
        moves = sum(hmm._transitions[tuple(path[i : i + 3])] for i in range(len(path) - 2))
        emissions = (dict(zip(*hmm._emission(word), strict=True)) for word in words)
        return moves + sum(table[i] for table, i in zip(emissions, ids, strict=True))

    for words in ("a", "db", "abcd", "ccqab"):
        best = max(score(words, ids) for ids in itertools.product([1, 2, 3], repeat=len(words)))
        assert score(words, list(map(hmm.tags.index, hmm.tag(words)))) == pytest.approx(best)


def test_the_lexicon_speaks_only_for_unseen_words(corpus, file):
    lexicon = file("auto.pos", "Seabed/N jumped/N\n" * 50)
    assert tags(trained(corpus), "they saw Seabed") == "PVZ"
    nlp = trained(corpus, lexicon=str(lexicon))
    assert tags(nlp, "they saw Seabed") == "PVN" and tags(nlp, "they jumped") == "PV"


@pytest.mark.parametrize("content", ["", "dog/NOUN fell/VERB\n"])
def test_a_lexicon_needs_the_same_tags(content, corpus, file):
    with pytest.raises(InputError, match="lacks the training data's xpos"):
        trained(corpus, lexicon=str(file("auto.pos", content)))


def test_spacy_train_saves_counts_and_more_epochs_change_none(corpus, tmp_path):
    paths = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    folder = train(spacy.util.load_config(ROOT / "configs/hmm.cfg", paths), tmp_path / "out")
    assert [path.name for path in (folder / "hmm_tagger").iterdir()] == ["counts.json"]
    nlp = pickle.loads(pickle.dumps(spacy.load(folder)))
    nlp.update(examples(nlp, corpus))
    assert nlp.get_pipe("hmm_tagger").counts.words["can"] == {"N": 2, "M": 2}
    assert [t.tag_ for t in nlp(Doc(nlp.vocab, ["they", "can", "swim"]))] == ["P", "M", "V"]


def test_untrained_and_untagged(file):
    nlp = spacy.blank("en")
    nlp.add_pipe("hmm_tagger")
    with pytest.raises(InputError, match="untrained"):
        nlp("dog")
    with pytest.raises(InputError, match="training data has 0"):
        trained(file("bare.tsv", "the\ndog\n"))
