"""Make the edited, test and labelled files of the web study, all with their tags in XPOS.

usage: prepare_web_study.py ASSETS CORPUS TAGGER
CORPUS must hold the output of prepare_web.py. TAGGER is a spaCy pipeline with STTS tags, for PUD.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit

import spacy

sys.path.append(str(Path(__file__).parents[2] / "recipes/common"))

from corpora import read, save

from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.multiwords import as_tokens
from spacy_stackparse.corpus.sentence import BLANK, Sentence
from spacy_stackparse.evaluation.genres import genres

# A tagger can't learn STTS-IBK's additions from edited text, so each gets the nearest STTS tag.
STTS = {
    tag: nearest
    for nearest, tags in {
        "ADV": "PTKIFG PTKMA PTKMWL DM ADVART",
        "ITJ": "AKW ONO",
        "KOUS": "KOUSPPER",
        "NE": "ADR NNE",
        "PAV": "PROAV",
        "PIAT": "PIDAT",
        "PPER": "PPERPPER",
        "VAFIN": "VAPPER",
        "VMFIN": "VMPPER",
        "VVFIN": "VVPPER",
        "XY": "EMOASC EMOIMG EML HST URL",
    }.items()
    for tag in tags.split()
}
# The sentences before are reviews from the web.
FIRST_NEWS_OF_GSD_DEV = 500
UNEDITED_IN_GUM = {"conversation", "court", "podcast", "vlog"}


def in_stts(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    for sentence in sentences:
        for word in sentence.words:
            word.xpos = STTS.get(word.xpos, word.xpos)
        yield sentence


def in_upos(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """UPOS stays too, since the augmenter that makes @names looks for proper nouns there."""
    for sentence in sentences:
        for word in sentence.words:
            word.xpos = word.upos
        yield sentence


def with_genre(sentence: Sentence, genre: str) -> Sentence:
    sentence.comments = [f"# genre = {genre}"]
    return sentence


def edited_german(assets: Path, tagger: str) -> list[Sentence]:
    news, pud = (
        [as_tokens(sentence)[0] for sentence in read(assets / name)]
        for name in ("de_gsd-ud-dev.conllu", "de_pud-ud-test.conllu")
    )
    nlp = spacy.load(tagger, enable=["tok2vec", "tagger"])
    docs = nlp.pipe(words_to_doc(nlp.vocab, [sentence]) for sentence in pud)
    for sentence, doc in zip(pud, docs, strict=True):
        for word, token in zip(sentence.words, doc, strict=True):
            word.xpos = BLANK if token.tag_ == "_SP" else token.tag_
    return news[FIRST_NEWS_OF_GSD_DEV:] + pud


def german(assets: Path, tagger: str) -> dict[str, Iterable[Sentence]]:
    files = {"edited": edited_german(assets, tagger), "labelled": [], "chat": [], "web": []}
    empirist = read(assets / "empirist.vrt")
    attributes = (genres(empirist, key) for key in ("set", "subcorpus", "raw", "url"))
    for sentence, split, subcorpus, file, url in zip(empirist, *attributes, strict=True):
        if split == "train":
            files["labelled"].append(sentence)
        elif subcorpus == "web":
            files["web"].append(with_genre(sentence, urlsplit(url).netloc.removeprefix("www.")))
        else:
            genre = Path(file).stem.removeprefix("cmc_test_").replace("_", " ")
            files["chat"].append(with_genre(sentence, genre))
    return {name: in_stts(sentences) for name, sentences in files.items()}


def english(assets: Path, corpus: Path) -> dict[str, Iterable[Sentence]]:
    gum, ewt = read(assets / "en_gum-ud-dev.conllu"), read(assets / "en_ewt-ud-test.conllu")
    files = {
        "edited": [
            s for s, genre in zip(gum, genres(gum), strict=True) if genre not in UNEDITED_IN_GUM
        ],
        "labelled": read(assets / "en-ud-tweet-train.fixed.conllu")[::3],
        "web": list(map(with_genre, ewt, genres(ewt, "sent_id"))),
        "tweets": [with_genre(tweet, "tweets") for tweet in read(corpus / "tweets-dev.conllu")],
    }
    return {name: in_upos(sentences) for name, sentences in files.items()}


def main(assets: Path, corpus: Path, tagger: str) -> None:
    for lang, files in (("de", german(assets, tagger)), ("en", english(assets, corpus))):
        for name, sentences in files.items():
            save(sentences, corpus / f"web-study/{lang}-{name}.conllu")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
