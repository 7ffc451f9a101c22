import copy
import pickle
import random
import unicodedata

import numpy as np
import pytest
import spacy
import srsly
from helpers import conllu, stackparse
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.attrs import ORTH
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_stackparse import InputError
from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.sentence import NO_SPACE, Multiword, Sentence, Word
from spacy_stackparse.doc.keys import TREEBANK
from spacy_stackparse.ml.pytorch.trainer import TorchPredictor
from spacy_stackparse.tokenizer.contractions import cuts_of
from spacy_stackparse.tokenizer.learned import cutter

HAN = ["我们", "喜欢", "猫", "老师", "看见", "了", "图书馆", "的", "学生", "很", "大"]
SYLLABLES = ["học sinh", "giáo viên", "thấy", "con", "mèo", "thư viện", "ở", "rất", "to"]
AWKWARD = "zumdes học我们.,@:/ \n\t\u00a0\u0301\u200d\u00ad\0İ😀\u0e31"


def sentence(tokens, spaced=True):
    """A token is a word, or a form and its words."""
    result = Sentence([])
    for i, token in enumerate([*tokens, "."]):
        misc = "_" if spaced and i != len(tokens) - 1 else NO_SPACE
        if isinstance(token, str):
            result.words.append(Word(token, misc=misc))
        else:
            start, (form, *words) = len(result.words), token
            result.multiwords.append(Multiword(start, start + len(words), form, misc))
            result.words += map(Word, words)
    return result


def stem(draw):
    return "".join(draw.choice("bgkmprt") + draw.choice("aiu") for _ in range(2))


def with_clitics(draw):
    """ "ve" and "lo" lean on any stem, "zum" is fused, and "des" is two words before "pu"."""
    host, verb = stem(draw), stem(draw)
    choices = [
        [stem(draw)],
        [("ve" + host, "ve", host)],
        [(host + "rlo", host + "r", "lo")],
        [(verb + "ándose", verb + "ando", "se")],
        [("zum", "zu", "dem")],
        [("des", "de", "s"), "pu"],
        ["des", "ki"],
    ]
    return sentence([token for _ in range(5) for token in draw.choice(choices)])


TOYS = {
    "zh": lambda draw: sentence(draw.choices(HAN, k=7), spaced=False),
    "vi": lambda draw: sentence(draw.choices(SYLLABLES, k=7)),
    "es": with_clitics,
    "nl": lambda draw: sentence([*draw.choices(["de", "hond", "ziet", "zum", "een"], k=6)]),
}


def blank(lang="xx", **settings):
    tokenizer = {"@tokenizers": "stackparse.CharacterTokenizer.v1", **settings}
    return spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})


def toy_examples(nlp, name, toy=None, count=30, seed=0):
    draw, toy = random.Random(seed), toy or TOYS[name]
    docs = [words_to_doc(nlp.vocab, [toy(draw) for _ in range(4)]) for _ in range(count)]
    for doc in docs:
        doc.user_data[TREEBANK] = name
    return [Example(doc, doc) for doc in docs]


def trained(*names, language=None, epochs=0, toy=None, **settings):
    nlp = blank(language=language)
    examples = [example for name in names for example in toy_examples(nlp, name, toy)]
    nlp.tokenizer.initialize(lambda: examples, epochs=epochs, **settings)
    return nlp


def words(nlp, text):
    return "|".join(token.text for token in nlp(text))


@pytest.fixture(scope="module")
def clitics():
    return trained("es")


@pytest.fixture(scope="module")
def many():
    return trained(*TOYS, language="xx", epochs=8)


def told(nlp, language):
    tokenizer = copy.copy(nlp.tokenizer)
    tokenizer.language = language
    return tokenizer


def test_a_script_without_spaces(many):
    assert words(told(many, "zh"), "学生很喜欢图书馆的猫.") == "学生|很|喜欢|图书馆|的|猫|."


def test_a_file_that_spaces_all_words_of_such_a_script():
    nlp = trained("zh", toy=lambda draw: sentence(draw.choices(HAN, k=7)))
    assert words(nlp, "学生很喜欢图书馆的猫") == "学生|很|喜欢|图书馆|的|猫"


def test_words_with_spaces_but_no_line_break(many):
    nlp = told(many, "vi")
    assert words(nlp, "giáo viên thấy học sinh.") == "giáo viên|thấy|học sinh|."
    assert words(nlp, "thấy học\nsinh") == "thấy|học|\n|sinh"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vekabibu tami", "ve|kabibu|tami"),
        ("tami Kabiburlo", "tami|Kabibur|lo"),
        ("tami kabibuándose", "tami|kabibuándo|se"),
        ("Zum tami", "Zum|tami"),
        ("tami des pu des ki", "tami|de|s|pu|des|ki"),
    ],
)
def test_multiword_tokens_generalise(clitics, text, expected):
    assert words(clitics, text) == expected
    assert clitics(text).text == text


def test_a_host_has_its_words_form_as_its_norm(clitics):
    assert [token.norm_ for token in clitics("kabibuándose")] == ["kabibuando", "se"]


@pytest.mark.parametrize(
    ("form", "parts", "cuts"),
    [("del", "de el", [2]), ("disse-me", "disse me", [5]), ("dámelo", "da me lo", [2, 4])],
)
def test_where_a_respelled_token_is_cut(form, parts, cuts):
    assert cuts_of(form, parts.split()) == cuts


def test_each_language_has_its_conventions_and_a_texts_is_guessed(many):
    spanish, dutch = "No sé dónde está el perro bakirlo", "Ik weet niet waar de hond is bakirlo"
    assert words(told(many, "es"), spanish).endswith("|bakir|lo")
    assert words(told(many, "nl"), spanish).endswith("|bakirlo")
    assert words(many, spanish).endswith("|bakir|lo") and words(many, dutch).endswith("|bakirlo")
    assert [many(text)._.language for text in (spanish, dutch, "12")] == ["es", "nl", "xx"]
    assert many.tokenizer(spanish, "nl")._.language == "nl"
    mixed = many(f"{dutch}, en ik heb hem vandaag nog niet gezien\n\n{spanish}")
    assert mixed._.language == "nl" and mixed[-1].text == "lo"
    assert words(many, "Ez zum egy másik nyelv, გამარჯობა!") == (
        "Ez|zum|egy|másik|nyelv|,|გამარჯობა|!"
    )


@pytest.mark.parametrize(
    "whole",
    ["https://a.org/x_(y)?q=1&r=2", "ann.lee@mail.example.org", "@ann", "#news", "👨‍👩‍👧", "🇫🇷"],
)
def test_addresses_and_emoji_stay_whole(many, whole):
    assert words(told(many, "nl"), f"de ({whole}), {whole}.") == f"de|(|{whole}|)|,|{whole}|."
    if whole[0] not in "@#":
        assert f"|{whole}|" in words(told(many, "zh"), f"我们{whole}喜欢")


@pytest.mark.parametrize("whole", ["dados.exemplo.gov.br", "lemonde.fr/sport", "bbc.co.uk"])
def test_a_bare_domain_stays_whole(clitics, whole):
    assert words(clitics, f"tami ({whole}), {whole}.") == f"tami|(|{whole}|)|,|{whole}|."


def test_a_period_without_its_space_makes_no_domain():
    assert words(blank(), "hola.que tal.Es, día.no") == "hola|.|que|tal|.|Es|,|día|.|no"


def test_special_cases_are_followed_and_saved(many):
    nlp = blank(language="es")
    nlp.tokenizer.cutter = many.tokenizer.cutter
    nlp.tokenizer.add_special_case("gimme", [{"ORTH": "gim", "NORM": "give"}, {ORTH: "me"}])
    for whole in ("bakirlo", "C++", "z. B.", "猫老", "sinh"):
        nlp.tokenizer.add_special_case(whole, [{ORTH: whole}])
    loaded = blank(language="es").from_bytes(nlp.to_bytes())
    assert words(loaded, "(gimme) bakirlo, C++ z. B.") == "(|gim|me|)|bakirlo|,|C++|z. B."
    assert loaded("tami gimme")[1].norm_ == "give"
    assert words(loaded, "tabakirlo gimme.com") == "tabakir|lo|gimme.com"
    assert words(told(loaded, "zh"), "我们喜欢猫老师") == "我们|喜欢|猫老|师"
    assert words(told(loaded, "vi"), "thấy học sinh") == "thấy|học|sinh"
    for tokens in ([{ORTH: "a"}], [{ORTH: "a b", "POS": "X"}], [{ORTH: "a "}, {ORTH: "b"}]):
        with pytest.raises(ValueError):
            nlp.tokenizer.add_special_case("a b", tokens)


def test_a_form_that_is_always_split_needs_no_classifier():
    nlp = trained("nl", toy=lambda draw: sentence([("ao", "a", "o"), stem(draw)]))
    nlp.tokenizer.cutter.languages["xx"].open_kinds = []
    assert words(nlp, "Ao tami") == "A|o|tami"


def test_a_word_list_gives_the_words_that_the_treebank_lacks():
    characters = [chr(0x4E00 + i) for i in range(40)]
    draw = random.Random(0)
    listed = ["".join(draw.sample(characters, draw.choice([3, 4, 5]))) for _ in range(3000)]

    def toy(draw):
        return sentence(draw.choices(listed[:-4], k=7), spaced=False)

    nlp = trained("zh", toy=toy, word_lists={"xx": listed})
    loaded = blank().from_bytes(nlp.to_bytes())
    assert words(loaded, "".join(listed[-4:])) == "|".join(listed[-4:])


def test_it_finds_sentences_that_end_without_a_mark(bert):
    def toy(draw):
        return Sentence(sentence(["的", *draw.choices(HAN[:5], k=3)], spaced=False).words[:-1])

    nlp = trained("zh", toy=toy, epochs=60, transformer=str(bert), layers=[1])
    doc = blank().from_bytes(nlp.to_bytes())("的猫看见老师的我们喜欢猫\n的猫")
    assert [token.i for token in doc if token.is_sent_start] == [0, 4]
    # A line break is the splitter's to judge.
    assert doc[-2].is_sent_start is None


def test_typography_changes_no_cut(clitics):
    text = unicodedata.normalize("NFD", "\ufeffve\u00adkabibu\u200b \u200ftamiá.")
    assert words(clitics, text) == "\ufeffve\u00ad|kabibu\u200b|\u200ftamia\u0301|."


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text(AWKWARD, max_size=30))
def test_no_character_is_lost(many, text):
    for language in ("xx", "es", "vi", "zh"):
        doc = told(many, language)(text)
        assert doc.text == text
        assert all(token.is_space or token.text == token.text.strip() for token in doc)


def test_whitespace_is_kept_as_by_spacy(clitics):
    for text in ("", " ", "  tami", "tami  tami \n\n tami\t", "tami\n\n  tami ", "tami \u00a0"):
        ours, theirs = (
            [token.text_with_ws for token in nlp(text)] for nlp in (clitics, spacy.blank("xx"))
        )
        assert ours == theirs


def test_a_long_text_is_read_in_windows(many, monkeypatch):
    monkeypatch.setattr(cutter, "_NETWORK_WINDOW", 50)
    expected = random.Random(1).choices(HAN, k=300)
    assert words(told(many, "zh"), "".join(expected)) == "|".join(expected)


def test_the_predictor_agrees_with_the_trainer(many):
    network = pickle.loads(pickle.dumps(many.tokenizer.cutter.network))
    rows = np.random.default_rng(0).integers(4096, size=(9, 5))
    arguments = None, rows, np.array([9]), None, None
    ours = network.predictor(*arguments)[0]
    theirs = TorchPredictor(network.trainer)(*arguments)[0]
    np.testing.assert_allclose(ours[1:], theirs[1:], atol=1e-3)


def test_it_reads_a_transformer(bert, tmp_path):
    nlp = trained("vi", epochs=8, transformer=str(bert), layers=[1])
    assert nlp.tokenizer.cutter.network.sizes["state_width"] > 0
    nlp.to_disk(tmp_path)
    for other in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert words(other, "giáo viên thấy học sinh " * 40) == "|".join(
            ["giáo viên", "thấy", "học sinh"] * 40
        )
    with pytest.raises(InputError, match="layers"):
        trained("vi", transformer=str(bert), layers=[2], depth=1)


def test_saving_and_workers(many, tmp_path):
    texts = ["学生很喜欢猫.", "des ki zum des pu", "giáo viên thấy học sinh"]
    many.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    docs = list(loaded.pipe(texts, n_process=2, batch_size=1))
    assert ["|".join(t.text for t in doc) for doc in docs] == [words(many, t) for t in texts]
    assert [doc.text for doc in docs] == texts
    loaded.initialize()
    assert words(loaded, texts[0]) == "学生|很|喜欢|猫|."


def test_other_files_are_refused(clitics):
    saved = srsly.msgpack_loads(clitics.tokenizer.to_bytes())
    with pytest.raises(InputError, match="format 99"):
        blank().tokenizer.from_bytes(srsly.msgpack_dumps(saved | {"format_version": 99}))
    with pytest.raises(InputError, match="has rules"):
        blank().tokenizer.from_bytes(spacy.blank("en").tokenizer.to_bytes())


def test_it_cuts_at_signs_until_it_is_trained():
    nlp = blank("ja")
    assert words(nlp, "Well, no.") == "Well|,|no|."
    nlp.initialize()
    assert words(nlp, "Well, no.") == "Well|,|no|."


def test_it_learns_more_contractions(clitics):
    nlp = pickle.loads(pickle.dumps(clitics))
    doc = words_to_doc(nlp.vocab, [sentence([("ao", "a", "o")])])
    nlp.tokenizer.learn_more([doc])
    assert words(nlp, "ao zum des pu") == "a|o|zum|de|s|pu"


def test_the_score_is_of_the_words_in_the_written_text(clitics):
    gold = words_to_doc(clitics.vocab, [sentence([("bakirlo", "bakir", "lo"), ("ao", "a", "o")])])
    # It finds "bakir", "lo" and "." of five words, and "ao" too.
    assert clitics.evaluate([Example(gold, gold)])["words_f"] == pytest.approx(6 / 9)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        *((f"--lang {lang}", "Character") for lang in ("zh", "ko", "th", "vi", "he", "cy")),
        ("--lang nl", ""),
        ("--lang nl --tokenizer characters", "Character"),
        ("--lang he --tokenizer rules", ""),
    ],
)
def test_init_config_chooses_by_the_language(options, name):
    assert f'"stackparse.{name}Tokenizer.v1"' in stackparse("init-config", "-", *options.split())


def test_three_commands_for_a_language_whose_own_tokenizer_needs_a_package(file, tmp_path):
    rows = "1 猫 _ NOUN _ _ 3 nsubj _ {0}\n2 が _ ADP _ _ 1 case _ {0}\n3 寝る _ VERB _ _ 0 root"
    corpus, out = file("a.conllu", conllu(rows.format(NO_SPACE)) * 20), tmp_path / "out"
    config = file("a.cfg", stackparse("init-config", "-", "--lang", "ja"))
    paths, model = ("--paths.train", corpus, "--paths.dev", corpus), out / "model-best"
    assert "WORDS_F" in stackparse("train", config, out, *paths, "--training.max_steps", "1")
    assert "LAS" in stackparse("evaluate", corpus, "-m", model)
    stackparse("parse", file("a.txt", "猫が寝る"), "-m", model, "-o", tmp_path / "a.spacy")
    (doc,) = DocBin().from_disk(tmp_path / "a.spacy").get_docs(Vocab())
    assert [token.text for token in doc] == ["猫", "が", "寝る"]
