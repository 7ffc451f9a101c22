"""The clitics of an Arabic or Hebrew word, where its treebank or a dictionary leaves no doubt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from simplemma.strategies.dictionaries import StreamDictionaryFactory

from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.tokenizer.learned.characters import plain_characters

Parts = tuple[str, ...]


@dataclass
class Grammar:
    language: str
    # One of each may stand before the host, in this order.
    prefixes: tuple[str, ...]
    pronouns: str
    # Clitics that are as often part of an inflection.
    doubtful: str
    # Function words that take any pronoun, and those that only look as if they had a clitic.
    hosts: str
    words: str
    # How a host's last letter is written when no pronoun follows.
    last_letters: dict[str, str]


HEBREW = Grammar(
    "he",
    prefixes=("ו", "ש כש", "ה ב ל מ כ מ+ה"),
    pronouns="ני נו כם כן הם הן י ך ו ה ם ן",
    doubtful="ל מ כ ני נו כן הן י ו ה ם ן",
    hosts="ל ב של אות אית את אצל בשביל בגלל עבור אלי עלי לפני אחרי בלעדי לגבי ליד מול נגד",
    words="""
        אני אתה את אתם אתן אנחנו הוא היא הם הן זה זאת זו אלה מה מי מתי למה לאן איפה איך כמה כן לא
        לפני אחרי אולי בלי כדי כי כל כך כבר כאן כמו כמעט היום מחר מאוד משהו מישהו כלום שלום לפי
        בבקשה בסדר ביחד באמת בדיוק לפעמים לעולם מעולם לבד שם שוב של הרבה מדי מספיק לכן בין בן
        שני שתי שנה שעה היה הייתי היית הייתה היתה היו היינו להיות מוכן בטוח עצמי עצמך עצמו עצמה
    """,
    last_letters={"ת": "תה", "כ": "ך", "מ": "ם", "נ": "ן", "פ": "ף", "צ": "ץ"},
)
ARABIC = Grammar(
    "ar",
    prefixes=("و ف", "ب ل ك س"),
    pronouns="ني نا كم كما هم هما هن ها ي ك ه",
    doubtful="نا ي",
    hosts="ل ب مع عند لدي علي إلي في من عن أن إن لكن نفس يمكن بعد قبل أمام",
    words="""
        أنا أنت نحن هو هي هم هنا هناك هذه ذلك تلك كذلك لذلك الذي التي في لكن لماذا كيف كم كما لقد
        فقط بعد بين بعض لم لن لا ليس لو كل كان لكي لما علي أي الله
    """,
    last_letters={"ت": "تة", "ا": "اى", "ؤ": "ء", "ئ": "ء"},
)


class Analyser:
    def __init__(self, grammar: Grammar, treebank: list[Sentence]) -> None:
        self.grammar = grammar
        self.lemmas = dict(StreamDictionaryFactory().get_dictionary(grammar.language).items())
        self.pronouns, self.doubtful = grammar.pronouns.split(), set(grammar.doubtful.split())
        slots = product(*(["", *slot.split()] for slot in grammar.prefixes))
        self.prefixes = {"".join(p): p for s in slots for p in [tuple(re.findall(r"\w+", str(s)))]}
        self.closed = {h + p: (h, p) for h in grammar.hosts.split() for p in self.pronouns}
        self.closed |= {word: (word,) for word in grammar.words.split()}
        self.seen: defaultdict[str, Counter[Parts]] = defaultdict(Counter)
        for sentence in treebank:
            parts: Parts = ()
            for start, end, form, spaced in sentence.tokens():
                forms = (plain_characters(word.form)[0] for word in sentence.words[start:end])
                parts += tuple(forms) if form[0].isalpha() else ()
                if spaced or not form[0].isalpha():
                    self.seen["".join(parts)][parts] += 1
                    parts = ()

    def __call__(self, word: str) -> Parts | None:
        if word in self.closed:
            return self.closed[word]
        if word in self.seen and self.seen[word].total() > 1:
            return self.seen[word].most_common(1)[0][0]
        found = sorted(self._analyses(word), key=lambda analysis: len(analysis[0]))
        if lemma := self.lemmas.get(word):
            # The dictionary lists some words with their clitics, under the host's lemma.
            rivals = [
                (parts, own)
                for parts, own in found
                if self._lacks_clitic(lemma, parts)
                or (self.grammar is HEBREW and parts[0] in "הבו")
            ]
            if not rivals:
                return (word,)
            found = [(p, own) for p, own in rivals if own == lemma and self.doubtful.isdisjoint(p)]
        elif not found:
            return None if word[0] in self.prefixes or word[-1] in self.pronouns else (word,)
        elif self.grammar is HEBREW:
            # Its dictionary lacks many inflections.
            found = [(p, own) for p, own in found if self.doubtful.isdisjoint(p) or not own]
        sure = [parts for parts, _ in found if len(parts) == len(found[0][0])]
        return sure[0] if len(set(sure)) == 1 else None

    def bare_words(self) -> set[str]:
        """The dictionary's forms, less those that are another of its forms with a clitic."""
        return {
            word
            for word, lemma in self.lemmas.items()
            if word == lemma
            or not any(
                own == lemma and self.doubtful.isdisjoint(parts)
                for parts, own in self._analyses(word)
            )
        }

    def _lacks_clitic(self, lemma: str, parts: Parts) -> bool:
        if parts[0] in self.prefixes and not lemma.startswith(parts[0]):
            return True
        return parts[-1] in self.pronouns and not lemma.endswith(parts[-1])

    def _analyses(self, word: str) -> Iterator[tuple[Parts, str]]:
        """Each way to take clitics off, with the host's lemma, which a function word lacks."""
        for start in range(min(5, len(word) - 1)):
            if (prefixes := self.prefixes.get(word[:start])) is None:
                continue
            rest = word[start:]
            if prefixes[-1:] == ("س",) and rest[0] not in "أيتن":
                continue
            if prefixes and rest in self.closed:
                yield prefixes + self.closed[rest], ""
                continue
            # After this preposition, the Arabic article loses its first letter.
            host = "ا" + rest if word[start - 1 : start + 1] == "لل" else rest
            if prefixes and len(host) > 2 and host in self.lemmas:
                yield (*prefixes, rest), self.lemmas[host]
            for pronoun in self.pronouns if not host.startswith("ال") else ():
                if len(stem := rest.removesuffix(pronoun)) in range(2, len(rest)):
                    for last in self.grammar.last_letters.get(stem[-1], stem[-1]):
                        if lemma := self.lemmas.get(stem[:-1] + last):
                            yield (*prefixes, stem, pronoun), lemma
