"""Make the English web-text test files: EWT in lower case, and Tweebank without ARK's tweets.

usage: prepare_web.py ASSETS OUT
"""

import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "recipes/common"))

from corpora import save

from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.corpus.streams import Corpus

ANONYMISED = re.compile(r"@|https?:|www\.|URL\d")


def letters(sentence: Sentence) -> str:
    """What two copies of a tweet share, whatever their tokens, names and links."""
    forms = (word.form for word in sentence.words if not ANONYMISED.match(word.form))
    return re.sub(r"&\w+;|[\W_]", "", " ".join(forms)).lower()


def main(assets: Path, out: Path) -> None:
    for split in ("dev", "test"):
        sentences = list(Corpus(assets / f"en_ewt-ud-{split}.conllu").sentences())
        for token in (token for s in sentences for token in (*s.words, *s.multiwords)):
            token.form = token.form.lower()
        save(sentences, out / f"en-{split}-lower.conllu")
    seen = {letters(tweet) for tweet in Corpus(assets / "oct27.train", "columns").sentences()}
    tweets = list(Corpus(assets / "en-ud-tweet-dev.fixed.conllu").sentences())
    kept = [tweet for tweet in tweets if letters(tweet) not in seen]
    save(kept, out / "tweets-dev.conllu")
    print(f"Kept {len(kept)} of {len(tweets)} dev tweets.")
    train = Corpus(assets / "en-ud-tweet-train.fixed.conllu").sentences()
    text = "\n\n".join(tweet.comment("text") or tweet.text() for tweet in train)
    (out / "tweets-train.txt").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
