import pytest
import spacy
from spacy.training import Example

from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.sentence import Multiword, Sentence, Word
from spacy_stackparse.doc import get_parts
from spacy_stackparse.tokenizer.boundaries import sentence_starts
from spacy_stackparse.tokenizer.learned.abbreviations import listed_abbreviations, period_labels
from spacy_stackparse.tokenizer.learned.characters import INSIDE
from spacy_stackparse.tokenizer.learned.clitics import verb_and_clitics
from spacy_stackparse.tokenizer.running_text import BLANK_LINE, END, RunningText
from spacy_stackparse.tokenizer.usage import usage_of

CLITICS = {
    "es": """dámelo:da+me+lo mirarla:mirar+la llevárselo:llevar+se+lo oírte:oír+te hazlo:haz+lo
        leyéndolas:leyendo+las cuéntanos:cuenta+nos permíteme:permite+me tráemelo:trae+me+lo
        envíame:envía+me vámonos:vamos+nos amaos:amad+os mantente:mantén+te verme:ver+me
        perla: fuerte: tomate: pétalo: comprase: dios: vela: cuernos: tenderos: leíste: wafles:""",
    "it": """portami:porta+mi dirglielo:dir+glie+lo andatevene:andate+ve+ne dammi:dam+mi
        smettetela:smettete+la eccolo:ecco+lo glielo:glie+lo sedersi:seder+si scusami:scusa+mi
        legami: portale: parlavi: carne: porti: dalla: fatti: stalla: arrivati: tredici:""",
    "pt": """vendê-los:vendê+los dão-no:dão+no dir-te-ei:direi+te fá-lo-ia:faria+lo
        segunda-feira: bem-te-vi: dia-a-dia:""",
    "fr": """veux-tu:veux+-tu a-t-on:a+-t-on dis-le-moi:dis+-le+-moi jour-là:jour+-là
        rendez-vous: celui-ci: peut-être: moi-même: cessez-le-feu:""",
}


@pytest.mark.parametrize("language", CLITICS)
def test_verbs_lose_their_clitics_and_lookalikes_stay_whole(language):
    expected = dict(case.split(":") for case in CLITICS[language].split())
    found = {form: verb_and_clitics(language, form) or () for form in expected}
    assert {form: "+".join(w) * (len(w) > 1) for form, w in found.items()} == expected


def taught(language, form, words):
    tokenizer = {"@tokenizers": "stackparse.CharacterTokenizer.v1"}
    nlp = spacy.blank(language, config={"nlp": {"tokenizer": tokenizer}})
    ranges = [Multiword(0, len(words), form)] * (len(words) > 1)
    doc = words_to_doc(nlp.vocab, [Sentence([*map(Word, words), Word("bem")], multiwords=ranges)])
    nlp.tokenizer.initialize(lambda: [Example(doc, doc)], epochs=0)
    return nlp


def test_the_rules_hold_only_where_the_treebank_agrees():
    doc = taught("es", "darle", ["dar", "le"])("Cuéntamelo")
    assert [(t.text, t.norm_) for t in doc] == [("Cuénta", "cuenta"), ("me", "me"), ("lo", "lo")]
    assert len(taught("es", "darle", ["darle"])("Cuéntamelo")) == 1


def test_a_verb_with_a_pronoun_inside_is_one_token():
    doc = taught("pt", "dá-me", ["dá", "me"])("Dir-te-ei")
    assert [token.text for token in doc] == ["Dir-te-ei"]
    assert [part.form for part in get_parts(doc)[0]] == ["Direi", "te"]


@pytest.mark.parametrize(
    ("language", "text", "kept"),
    [
        ("es", "La Dra. Ruiz, pan, etc., y más", [True, True]),
        ("es", "Pan, etc. La tienda", []),
        ("ru", "Завод им. Лихачёва", [True]),
        ("ru", "Я помог им. Потом ушёл", [False]),
        ("ru", "В 1812 г. Потом", []),
    ],
)
def test_a_period_stays_on_its_abbreviation_if_the_sentence_goes_on(language, text, kept):
    decided = period_labels(language, listed_abbreviations(language), text)
    assert [label == INSIDE for _, label in decided] == kept


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Vive en la avda. Mayor~. / Tiene pan~, sal~, etc. / Los martes cierra"),
        ("ru", "Он жил в г. Омске до 1990 г. / Потом Л. Толстой"),
        ("pl", "Mieszka przy ul~. Długiej~. / Tak"),
        ("zh", "你~好~! / 我~读~《~谁~?~》~这~本~。 / 好"),
        ("ja", "彼~は~「~行く~?~」~と~言っ~た~。 / 本当~? / うん"),
    ],
)
def test_marks_overrule_the_network(language, text):
    """A tilde joins two words, and a slash stands between two sentences."""
    forms, gaps, expected = [], [], []
    for number, sentence in enumerate(text.split(" / ")):
        expected += [len(forms)] * (number > 0)
        for chunk in sentence.split():
            forms += chunk.split("~")
            gaps += [language not in ("zh", "ja"), *[0] * chunk.count("~")]
    gaps = [BLANK_LINE, *gaps[1:], BLANK_LINE]
    marks = [i for i in range(1, len(forms)) if forms[i - 1][-1] in ".!?。》」"]
    # The network is wrong, but for a plain period in a language with spaces.
    odds = [1 if i not in expected or forms[i - 1] == "." else -1 for i in range(len(forms))]
    running = RunningText([*forms, END], gaps, odds, usage_of(language))
    assert list(sentence_starts(running, marks, [])) == expected
