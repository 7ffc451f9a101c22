import json

import pytest
from helpers import assert_valid_ud, conllu, rows, stackparse

from spacy_stackparse.corpus.docs import written_confidence
from spacy_stackparse.corpus.sentence import Sentence, Word
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation.context import Located
from spacy_stackparse.evaluation.prose import is_prose
from spacy_stackparse.evaluation.repeats import SeenTexts
from spacy_stackparse.evaluation.review import Review
from spacy_stackparse.evaluation.worth import errors_for_effort

FOX = "The quick brown fox jumps over the lazy dog."
RAIN = "It rained all day, so we stayed at home and played cards."
TRAIN = "Nobody knows why the last train never arrived."
ADDRESS = "Jane Q. Miller, Acme Power Inc., 111 Market Place, Suite 500, Springfield, MD 21202"


def tagged(text):
    return Sentence(
        [Word(*pair.rsplit("/", 1)[:1], upos=pair.rsplit("/")[-1]) for pair in text.split()]
    )


def doubted(text, confidence):
    return Sentence([Word(w, upos="VERB", misc=f"HeadConf={confidence}") for w in text.split()])


def chosen(review, sentences):
    located = (Located(sentence, i, "a.txt", i) for i, sentence in enumerate(sentences, 1))
    return [sentence.text() for sentence in review.choose(located)]


@pytest.fixture
def review(tmp_path):
    def run(raw, *options, to="picks.conllu"):
        stackparse("review", "en", raw, tmp_path / to, "--force", *options)
        found = Corpus(tmp_path / to).sentences()
        return {sentence.text(): dict(sentence.metadata()) for sentence in found}

    return run


@pytest.mark.parametrize(
    "text",
    [
        "It/PRON works/VERB ./PUNCT",
        "Rome/PROPN was/AUX founded/VERB April/PROPN 21/NUM 753/NUM ./PUNCT",
        "@ann/X lol/X thats/PROPN gr8/ADJ innit/X",
        "Sehr/ADV gutes/ADJ Essen/NOUN !/PUNCT",
        "Он/PRON хороший/ADJ врач/NOUN ./PUNCT",
        "我/PRON 喜欢/VERB 北京/PROPN 。/PUNCT",
        "เด็ก/NOUN กิน/VERB ข้าว/NOUN",
        "मैं/PRON हिंदी/PROPN बोलती/VERB हूँ/AUX ।/PUNCT",
        "البيتُ/NOUN كبيرٌ/ADJ",
        "من/PRON نمی\u200cدانم/VERB",
        "No/_ Tags/_ Here/_",
    ],
)
def test_prose_in_any_script(text):
    assert is_prose(tagged(text))


@pytest.mark.parametrize(
    "text",
    [
        "Ann/PROPN Lee/PROPN 12/NUM Elm/PROPN Road/PROPN Phone/VERB 555/NUM Leeds/PROPN",
        "Senior/ADJ Sales/NOUN Manager/NOUN ,/PUNCT Western/ADJ Region/NOUN",
        "see/VERB http://example.org/NOUN ann@example.org/NOUN",
        "if/SCONJ ready/ADJ {/PUNCT total/NOUN =/SYM prices/NOUN [/PUNCT go/VERB ]/PUNCT }/PUNCT",
        "won/VERB 12/NUM 3.5/NUM lost/VERB 140/NUM 22.7/NUM",
        "東京/PROPN 千代田/PROPN 区/NOUN 1/NUM 丸の内/PROPN",
        "-----/PUNCT",
    ],
)
def test_what_is_not_prose(text):
    assert not is_prose(tagged(text))


@pytest.mark.parametrize(
    "seen, text, is_repeat",
    [
        ([FOX], FOX.upper().replace(".", "!!"), True),
        ([FOX], FOX.replace("fox", "cat"), True),
        ([FOX], f"RT @someone_else: {FOX} https://example.org/a/very/long/address", True),
        ([FOX, RAIN], f"{FOX} {RAIN}", True),
        ([f"{FOX} {RAIN * 9} {TRAIN}"], TRAIN, True),
        (["Order 12 ships on 3 May."], "Order 7781 ships on 14 May.", True),
        (["Go!"], "go", True),
        (["我们明天早上一起去图书馆看书。"], "他们 明天 早上 一起 去 图书馆 看书", True),
        (["เด็กกินข้าวที่โรงเรียนทุกวัน"], "เด็ก กิน ข้าว ที่ โรงเรียน ทุก วัน นะ", True),
        ([FOX], "The quick brown bear sleeps in its cave.", False),
        ([FOX], f"{FOX} {RAIN}", False),
        (["Go!", "12"], "No!", False),
        (["12"], "13", False),
        (["我们明天早上一起去图书馆看书。"], "我们昨天在家里吃饭。", False),
    ],
)
def test_repeats(seen, text, is_repeat):
    assert (text in SeenTexts(seen)) == is_repeat


def test_effort_grows_faster_than_length():
    short, medium, long = (errors_for_effort(doubted("word " * n, 0.5)) for n in (3, 18, 60))
    assert medium > max(short, long)


def test_common_doubts_come_before_an_oddity_and_then_give_way():
    def sentence(text, upos, confidence):
        return Sentence([Word(w, upos=upos, misc=f"HeadConf={confidence}") for w in text.split()])

    letters = "abcdefghijklmnopqrst"
    common = [sentence(" ".join(c * n for n in range(1, 7)), "VERB", 0.6) for c in letters]
    odd = sentence("this one has six odd words", "ADV", 0.4)
    assert 0 < chosen(Review(21), [odd, *common]).index(odd.text()) < 10


def test_a_flood_of_repeats_takes_one_place(monkeypatch):
    monkeypatch.setattr("spacy_stackparse.evaluation.review._CANDIDATES", 0)
    flood = [doubted(f"{FOX} {n}", 0.1 + n / 1e4) for n in range(300)]
    sentences = [doubted(RAIN, 0.8), *flood[::-1], doubted(TRAIN, 0.7)]
    assert sorted(chosen(Review(3), sentences)) == [RAIN, TRAIN, f"{FOX} 0"]


def test_what_is_passed_over_is_counted():
    review = Review(9, max_length=9, done=SeenTexts([FOX]))
    assert chosen(review, [doubted(text, 0.5) for text in (FOX, RAIN, TRAIN, "1 2")]) == [TRAIN]
    assert review.passed_over == {"already done": 1, "too long": 1, "not prose": 1}


def test_small_confidences_keep_their_digits():
    written = list(map(written_confidence, (1, 0.5, 0.0012, 0.000314, 2.5e-9)))
    assert written == ["1.0000", "0.5000", "0.0012", "0.00031", "2.5e-09"]


def test_each_pick_has_its_source_and_neighbours(review, file, tmp_path):
    raw = file("a.txt", f"\ufeff\r\n{FOX}\r\n{RAIN}\r\n\r\n{ADDRESS}\r\n\r\n{TRAIN}")
    picks = review(raw)
    assert set(picks) == {FOX, RAIN, TRAIN}
    assert [picks[text]["source"] for text in (FOX, RAIN, TRAIN)] == [
        f"{raw}, line {n}" for n in (2, 3, 7)
    ]
    assert (picks[RAIN]["previous"], picks[FOX]["next"]) == (FOX, RAIN)
    assert "previous" not in picks[FOX] and "next" not in picks[TRAIN]
    assert_valid_ud((tmp_path / "picks.conllu").read_text("utf-8"), tmp_path)
    assert review(tmp_path / "picks.conllu", to="again.conllu") == picks
    assert any("Miller" in text for text in review(raw, "--no-prose-only"))


def test_neighbours_stay_within_a_record_and_a_file(review, file, tmp_path):
    records = [{"id": "r1", "text": f"{FOX} {RAIN}", "site": "x"}, {"text": TRAIN}]
    raw = file("in/a.jsonl", "\n".join(map(json.dumps, records)))
    other = file("in/b.conllu", conllu("# sent_id = s1\n1 Dogs\n2 bark"))
    stackparse("convert", file("c.conllu", conllu("1 Cats\n2 sleep")), tmp_path / "in/c.spacy")
    picks = review(tmp_path / "in")
    assert picks[RAIN]["source"] == f"{raw}, line 1, document r1"
    assert (picks[RAIN]["meta::site"], picks[RAIN]["previous"]) == ("x", FOX)
    assert picks["Dogs bark"]["source"] == f"{other}, line 2"
    assert picks["Cats sleep"]["source"] == str(tmp_path / "in/c.spacy")
    assert not {"previous", "next", "meta::site"} & {*picks[TRAIN], *picks["Dogs bark"]}


def test_a_corrected_file_is_replaced_only_when_asked(toy_model, file):
    picks = file("round-1.conllu", "")
    command = "review", toy_model, file("a.txt", "The dog saw the cat."), picks
    stackparse(*command)
    picks.write_text(corrected := picks.read_text().replace("\tNOUN\t", "\tPROPN\t"))
    assert "--force" in stackparse(*command, fails=True) and picks.read_text() == corrected
    stackparse(*command, "--force")
    assert "\tNOUN\t" in picks.read_text()


def test_filling_in_keeps_the_marks_and_parsing_afresh_drops_them(toy_model, file):
    words = "1 The _ DET _ _ 2 det _ Check=tag|TagConf=0.4\n2 dog _ _ _ _ _ _ _ Check=head,dep"
    command = "parse", file("a.conllu", conllu(words)), "-m", toy_model, "--no-extra-tags"
    kept = rows(stackparse(*command, "--keep-annotations"))
    assert [row[9] for row in kept] == ["Check=tag", "Check=head,dep"]
    assert [row[9] for row in rows(stackparse(*command))] == ["_", "_"]


def test_the_next_round_leaves_out_what_is_done(review, file, tmp_path):
    raw = file("a.txt", f"{FOX} {RAIN} {TRAIN}")
    first = review(raw, "--top", 1, to="done/1.conllu")
    assert set(review(raw, "--exclude", tmp_path / "done")) == {FOX, RAIN, TRAIN} - set(first)
    done = file("fox.txt", FOX), file("rain.conllu", conllu("1 " + RAIN.replace(" ", "")))
    assert set(review(raw, "--exclude", done[0], "--exclude", done[1])) == {TRAIN}
    assert set(review(raw, "--max-length", 10)) == {FOX, TRAIN}
    message = stackparse("review", "en", raw, done[1], "--exclude", done[1], fails=True)
    assert "would be overwritten" in message
