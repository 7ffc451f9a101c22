from spacy_stackparse.corpus.sentence import Sentence, Word
from spacy_stackparse.training.adaptation.rehearsal import has_markers, make_sentences

KNOWN = "the a dog cat farmer house saw liked old near i it , . : rt".split()
POSTS = [
    "RT @ann : the dog saw the old cat near the house http://t.co/1",
    "I liked it , near a farmer . #win 😀",
]


def sentence(text):
    return Sentence([Word(form) for form in text.split()])


def test_markers_are_what_only_a_genre_has():
    assert all(has_markers(sentence(post), KNOWN) for post in POSTS)
    assert not has_markers(sentence("Zoë's EU-Rat paid 3.50 on the 2nd !"), KNOWN)
    assert not has_markers(sentence("an mp3"), ["mp3"])


def test_sentences_are_new_seeded_and_without_markers(english):
    def made(seed):
        return list(make_sentences(english, list(map(sentence, POSTS)), KNOWN, 400, seed))

    texts = [each.text() for each in made(0)]
    assert texts == [each.text() for each in made(0)] != [each.text() for each in made(1)]
    assert 400 <= len(" ".join(texts).split()) < 500 and len(set(texts)) > 10
    assert not any(marker in " ".join(texts) for marker in ("@ann", "#win", "😀", "http"))


def test_nothing_is_made_of_nothing(english):
    assert not list(make_sentences(english, [sentence("@ann 😀")], KNOWN, 400, 0))
