import json
import re
import shutil
from itertools import islice

import numpy as np
import pytest
import spacy
from helpers import (
    NOUNS,
    ROOT,
    analysis,
    examples,
    initialised,
    stackparse,
    tiny_config,
    toy_treebank,
    train,
)
from thinc.api import NumpyOps

from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.corpus.text import Text
from spacy_stackparse.doc import DISTRIBUTIONS, read_tags
from spacy_stackparse.ml.words import Words
from spacy_stackparse.pipeline.base import cross_entropy
from spacy_stackparse.pipeline.distributions import Choices
from spacy_stackparse.pipeline.gold import Gold
from spacy_stackparse.training.data import augmenters
from spacy_stackparse.training.data.readers import make_example
from spacy_stackparse.training.distillation import stand_in, teacher
from spacy_stackparse.training.distillation.cache import write_index
from spacy_stackparse.training.distillation.mixing import TeacherLabels
from spacy_stackparse.training.distillation.teacher import Teacher


def toy_text(count, seed=5):
    return "\n\n".join(re.findall("# text = (.*)", toy_treebank(count, seed))) + "\n"


def items(text):
    return [Text(paragraph, "toy", 1) for paragraph in text.strip().split("\n\n")]


@pytest.fixture
def config(treebank, tmp_path):
    tiny_config(treebank, steps=1).to_disk(tmp_path / "student.cfg")
    return tmp_path / "student.cfg"


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(teacher, "_SHARD_CHARACTERS", 300)


@pytest.fixture
def fill(file, tmp_path, small_shards):
    """Gives the index of the texts' shards, and for each shard whether it was new."""

    def run(nlp, *texts, stop_after=None):
        corpora = [Corpus(file(f"{i}.txt", text)) for i, text in enumerate(texts)]
        found = islice(Teacher(nlp).fill_cache(corpora, tmp_path / "cache"), stop_after)
        shards, fresh = zip(*found, strict=True)
        return write_index(shards), list(fresh)

    return run


def test_the_gradient_is_the_difference_from_the_teachers_shares():
    scores = np.log(np.array([[0.2, 0.3, 0.5]] * 3, dtype=np.float32))
    taught = Choices(np.array([[1, 0], [0, 0], [1, 0]]), np.float32([[0.6, 0.2], [0, 0], [1, 0]]))
    loss, gradient = cross_entropy(NumpyOps(), scores, np.array([1, 2, -1]), taught)
    expected = [[0.2 - 0.25, 0.3 - 0.75, 0.5], [0.2, 0.3, -0.5], [0, 0, 0]]
    assert gradient == pytest.approx(np.array(expected), abs=1e-6)
    assert loss == pytest.approx(-(0.25 * np.log(0.2) + 0.75 * np.log(0.3) + np.log(0.5)))


def test_a_student_equal_to_its_teacher_has_nothing_to_learn(treebank, toy):
    docs = Teacher(toy).label(items("The near dog old helped.\n\nRobots the saw cat. The dog."))
    batch = [*map(make_example, docs)]
    inputs = [toy.get_pipe("stack_encoder")(example.predicted) for example in batch]
    # The parser reads the tags too.
    inputs = list(toy.get_pipe("stack_tagger").pipe(inputs))
    for name in ("stack_tagger", "stack_parser"):
        component = toy.get_pipe(name)
        _, soft = component.get_loss(batch, component.predict(inputs))
        bare = [make_example(doc[:].as_doc()) for doc in docs]
        _, hard = component.get_loss(bare, component.predict(inputs))
        # What is left is the share of the choices that weren't kept.
        assert abs(soft[0]).sum() < 0.3 * abs(hard[0]).sum()


def test_distributions_follow_their_words_through_augmenters_and_mixed_batches(toy, treebank):
    (doc,) = Teacher(toy).label(items(toy_text(4)))
    (example,) = augmenters.no_final_punctuation(1.0, 1.0)(toy, make_example(doc))
    assert len(example) == len(doc) - 4
    first = examples(toy, treebank, limit=1)[0]
    gold = Gold([first, example], Words([first.predicted, example.predicted]))
    labels = ["X", *reversed(toy.get_pipe("stack_tagger").tagsets["upos"])]
    heads, tags = gold.taught_heads(), gold.taught_labels("upos", labels)
    assert not heads.shares[: len(first)].any()
    assert heads.ids[len(first) :, 0].tolist() == gold.heads()[len(first) :].tolist()
    assert [labels[i] for i in tags.ids[len(first) :, 0]] == [t.pos_ for t in example.reference]


def test_an_interrupted_run_resumes_and_another_teacher_does_not(toy, tmp_path, fill):
    fill(toy, toy_text(40), stop_after=2)
    index, fresh = fill(toy, toy_text(40))
    assert fresh == [False, False] + [True] * (len(fresh) - 2) and len(fresh) > 3
    texts = [s.text for eg in TeacherLabels(index)(toy) for s in eg.reference.sents]
    assert texts == [item.text for item in items(toy_text(40))]

    toy.get_pipe("stack_parser").cfg["calibration"] = {}
    toy.to_disk(tmp_path / "other")
    assert all(fill(spacy.load(tmp_path / "other"), toy_text(40))[1])


def test_each_language_of_one_teacher_has_its_own_labels(toy_model, fill):
    indexes = set()
    for language in ("fr", "es", "fr"):
        nlp = spacy.load(toy_model, config={"system.language": language})
        indexes.add(fill(nlp, toy_text(2))[0])
    assert len(indexes) == 2


def test_every_shard_is_read_before_any_repeats(toy, fill):
    index, _ = fill(toy, toy_text(40))
    labels, shards = TeacherLabels(index), len(json.loads(index.read_text()))
    everything = sorted(example.text for example in labels(toy))
    assert (
        sorted(eg.text for _ in range(shards) for eg in labels.sample(toy.vocab, 1)) == everything
    )
    assert sorted(eg.text for eg in labels.sample(toy.vocab, 1e9)) == everything


def test_the_student_learns_words_that_only_the_teacher_saw(toy_model, treebank, file, tmp_path):
    sentences = toy_treebank(120).strip().split("\n\n")
    few = [s for s in sentences if not re.search("|".join(NOUNS[3:]), s)]
    gold = file("few.conllu", "\n\n".join(few) + "\n\n")
    tiny_config(treebank).to_disk(tmp_path / "student.cfg")
    stackparse(
        "distill", toy_model, tmp_path / "student.cfg", tmp_path / "out",
        "--text", file("raw.txt", toy_text(150)), "--ratio", 4, "--paths.train", gold,
    )  # fmt: skip
    shutil.rmtree(tmp_path / "out/labels")
    nlp = spacy.load(tmp_path / "out/model-best")
    assert "robot" in nlp.get_pipe("stack_encoder").known_words
    scores = nlp.evaluate(examples(nlp, treebank))
    assert scores["dep_las"] > 0.9 and scores["tag_acc"] > 0.9


def test_a_sourced_student_starts_from_its_weights(toy, toy_model, treebank, tag_corpus, file):
    config = tiny_config(treebank, steps=1, tagsets={"letters": str(tag_corpus)})
    config["training"]["optimizer"]["learn_rate"]["peak"] = 0.0
    config["components"] = {name: {"source": str(toy_model)} for name in toy.pipe_names}
    raw = file("raw.txt", toy_text(5))
    config.to_disk(path := raw.with_name("student.cfg"))
    stackparse("distill", toy_model, path, raw.with_name("out"), "--text", raw)
    student = spacy.load(raw.with_name("out") / "model-last")
    assert analysis(student("The old dogs saw the cat.")) == analysis(
        toy("The old dogs saw the cat.")
    )


def test_files_as_users_save_them_give_the_same_labels(toy_model, config, file, tmp_path):
    messy = "\ufeff\r\n" + toy_text(5).strip().replace("\n\n", "\r\n\r\n\r\n")
    for name, text in (("clean.txt", toy_text(5)), ("messy.txt", messy)):
        stackparse("distill", toy_model, config, tmp_path / "out", "--text", file(name, text))
    assert len(list((tmp_path / "out/labels").iterdir())) == 2


@pytest.mark.parametrize(
    "options, message",
    [
        (["--paths.train", "absent.conllu"], "absent.conllu"),
        (["--nlp.lang", "de"], "language is 'en'"),
        (["--ratio", "0"], "above 0"),
        (["--output", "x"], "No such option: --output"),
        (["--paths.vectors", "absent"], "vectors"),
        (["--text", "absent.txt"], "absent.txt"),
        (["second.txt"], "its own --text"),
    ],
)
def test_mistakes_show_before_any_labelling(toy_model, config, file, tmp_path, options, message):
    arguments = [toy_model, config, tmp_path / "out", "--text", file("raw.txt", toy_text(3))]
    assert message in stackparse("distill", *arguments, *options, fails=True)
    assert not (tmp_path / "out/labels").exists()


@pytest.mark.parametrize(
    "old, new", [(r"\t(DT|NNS?|VBD)\t", "xpos"), (r"\t(det|obj|punct)\t", "rel")]
)
def test_a_teacher_with_other_labels_is_refused(toy_model, config, file, tmp_path, old, new):
    gold = file("gold.conllu", re.sub(old, r"\tmy\1\t", toy_treebank(20)))
    arguments = [toy_model, config, tmp_path / "out", "--text", file("raw.txt", toy_text(3))]
    assert f"gold {new}" in stackparse("distill", *arguments, "--paths.train", gold, fails=True)


def test_a_teacher_without_a_splitter_splits_at_punctuation(toy):
    toy.remove_pipe("stack_splitter")
    (doc,) = Teacher(toy).label(items(toy_text(3).replace("\n\n", " ")))
    assert [sentence.text for sentence in doc.sents] == [item.text for item in items(toy_text(3))]


def test_a_file_put_first_leaves_the_shards_of_the_others(toy, fill):
    fill(toy, toy_text(20))
    _, fresh = fill(toy, toy_text(2, 9), toy_text(20))
    assert fresh[0] and len(fresh) > 2 and not any(fresh[1:])


def test_a_students_own_config_takes_a_new_teacher(toy_model, config, file, tmp_path):
    stackparse("distill", toy_model, config, tmp_path / "a", "--text", file("a.txt", toy_text(3)))
    shutil.rmtree(tmp_path / "a/labels")
    saved = tmp_path / "a/model-last/config.cfg"
    stackparse("distill", toy_model, saved, tmp_path / "b", "--text", file("b.txt", toy_text(4)))
    assert (tmp_path / "b/model-last/config.cfg").read_text().count("Distilling.v1") == 1


def test_no_text_no_teacher_and_no_student(toy_model, treebank, config, file, tmp_path):
    arguments = [config, tmp_path / "out", "--text", file("raw.txt", "\n \n")]
    assert "no text" in stackparse("distill", toy_model, *arguments, fails=True)
    assert "A teacher needs" in stackparse("distill", "blank:en", *arguments, fails=True)
    hmm = [ROOT / "configs/hmm.cfg", *arguments[1:], "--paths.train", treebank]
    assert "A student needs" in stackparse("distill", toy_model, *hmm, fails=True)
    assert not (tmp_path / "out").exists()
    (tmp_path / "out").mkdir()
    initialised(treebank).to_disk(own := tmp_path / "out/model-best")
    assert "replace the teacher" in stackparse("distill", own, *arguments, fails=True)


def test_web_tokens_get_their_own_tags_in_place_of_the_teachers(toy):
    (doc,) = Teacher(toy).label(items(toy_text(10)))
    names = [token.i for token in doc if token.dep_ == "nsubj"]
    for i in names:
        doc[i].pos_ = "PROPN"
    tags = {"mention": "@", "hashtag": "#", "link": "L"}
    (example,) = augmenters.web_tokens(1.0, 1.0, {"letters": tags})(toy, make_example(doc))
    gold = Gold([example], Words([example.predicted]))
    starts = [example.reference[i].text[0] for i in names]
    assert [gold.tags("letters")[i] for i in names] == [s if s in "@#" else "L" for s in starts]
    shares = gold.taught_labels("letters", toy.get_pipe("stack_tagger").tagsets["letters"]).shares
    assert np.flatnonzero(shares.sum(axis=1) == 0).tolist() == names
    assert "@" not in read_tags(doc, "letters")


@pytest.fixture
def distill(treebank, file, tmp_path):
    """With no treebank."""

    def run(name, text, *options, steps=1, lang="en", fails=False):
        config = tiny_config(treebank, steps, lang)
        config["paths"].update(train=None, dev=None)
        config.to_disk(path := tmp_path / "student.cfg")
        arguments = [name, path, tmp_path / "out", "--text", file("raw.txt", text)]
        return stackparse("distill", *arguments, *options, fails=fails)

    return run


def sentences(path):
    return [sentence.text() for sentence in Corpus(path).sentences()]


def test_raw_text_alone_makes_a_pipeline(distill, toy_model, treebank, tmp_path):
    distill(toy_model, toy_text(150), steps=80)
    nlp = spacy.load(tmp_path / "out/model-best")
    scores = nlp.evaluate(examples(nlp, treebank))
    assert min(scores[name] for name in ("dep_las", "tag_acc", "lemma_acc")) > 0.9
    assert len(list(nlp("The dog saw the cat. The robots helped the bird.").sents)) == 2
    assert "LOSS" not in distill(toy_model, toy_text(150), steps=80), "It trained again."


@pytest.mark.parametrize("max_shards", [3, 100])
def test_each_sentence_is_used_once(distill, toy_model, tmp_path, monkeypatch, max_shards):
    monkeypatch.setattr(teacher, "_SHARD_CHARACTERS", 300)
    monkeypatch.setattr(stand_in, "_MAX_SHARDS", max_shards)
    distill(toy_model, toy_text(60))
    config = spacy.util.load_config(tmp_path / "out/model-last/config.cfg")
    train, dev = (sentences(config["paths"][part]) for part in ("train", "dev"))
    rest = []
    if labels := config["training"]["batcher"].get("labels"):
        for name in json.loads((tmp_path / labels["path"]).read_text()):
            rest += sentences(tmp_path / "out/labels" / name)
    assert train and dev and bool(rest) == (max_shards == 3)
    assert sorted(train + dev + rest) == sorted(toy_text(60).strip().split("\n\n"))
    assert all(DISTRIBUTIONS in doc.user_data for doc in Corpus(config["paths"]["train"]).docs())


def test_a_gold_dev_set_is_used_and_nothing_is_held_out(distill, toy_model, treebank, tmp_path):
    distill(toy_model, toy_text(30), "--paths.dev", treebank)
    paths = spacy.util.load_config(tmp_path / "out/model-last/config.cfg")["paths"]
    assert paths["dev"] == str(treebank) and len(sentences(paths["train"])) == 30


def test_the_student_takes_the_teachers_tokens(distill, tmp_path):
    text = "We cannot buy a well-known e-mail server, and they don't mind.\n\n" * 25
    distill("en", text, "--nlp.tokenizer.learn_rules", "true")
    doc = spacy.load(tmp_path / "out/model-last").make_doc("They don't e-mail.")
    assert [token.text for token in doc] == ["They", "do", "n't", "e-mail", "."]
    assert spacy.blank("en")("e-mail")[0].text == "e"


def test_the_student_learns_the_words_of_the_teachers_fused_forms(distill, tmp_path):
    distill("de", "Wir gehen zum Bahnhof.\n\n" * 25, lang="de")
    doc = spacy.load(tmp_path / "out/model-last")("Wir gehen zum Bahnhof.")
    assert [word.form for word in doc[2]._.words] == ["zu", "dem"]


def test_a_multilingual_teacher_that_predicts_features_one_by_one(distill, treebank, tmp_path):
    split = {"components.stack_tagger.split_features": True}
    name = train(tiny_config(treebank, steps=110, lang="xx", overrides=split), tmp_path / "teacher")
    distill(name, toy_text(100), steps=80)
    nlp = spacy.load(tmp_path / "out/model-last")
    assert nlp.lang == "en" and nlp.evaluate(examples(nlp, treebank))["morph_acc"] > 0.9
    distill(name, toy_text(3), "--paths.train", treebank, "--paths.dev", treebank, "--force")


@pytest.mark.parametrize(
    "options, message",
    [
        (["--nlp.lang", "de"], "--lang"),
        (["--paths.dev", "absent.conllu"], "absent.conllu"),
        (["--paths.vectors", "absent"], "vectors"),
    ],
)
def test_mistakes_show_after_one_shard(distill, toy_model, tmp_path, monkeypatch, options, message):
    monkeypatch.setattr(teacher, "_SHARD_CHARACTERS", 300)
    assert message in distill(toy_model, toy_text(60), *options, fails=True)
    assert len(list((tmp_path / "out/labels").iterdir())) == 1


@pytest.mark.parametrize("count, message", [(0, "no text"), (1, "too short"), (10, "too short")])
def test_too_little_text(distill, toy_model, count, message):
    assert message in distill(toy_model, toy_text(count), fails=True)
