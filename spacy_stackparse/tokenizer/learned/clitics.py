"""The pronouns that lean on a Romance verb. A treebank shows few verbs, and a dictionary all.

Each language's function gives the words of a form in lower case, or None if it can't tell.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from ...corpus.multiwords import divide
from ...lemmas.dictionary import Dictionary
from .characters import INSIDE, TOKEN, WORD

Words = tuple[str, ...] | None

_UNACCENTED = str.maketrans("áéíóúêô", "aeioueo")
_ES_CLITICS = re.compile("(se)?(te|os)?(me|nos)?(l[aeo]s?)?")
# Verbs of one syllable, which have no accent to give them away.
_ES_SHORT = re.compile(
    "(d[aáií]|h[aá]z|p[oó]n|t[eé]n|d[eé]n)(?!os$|se$).+|(v[eé]n?|det[eé]n)te|(ver)me"
    "|(d[eé])(?:me|nos|les?|(?:me|se|nos)l[ao]s?)"
)
# A command or a gerund, with its stress on one of the last two syllables.
_ES_HOST = re.compile(
    "(?!.*[áéíóú](?:[aeiou]*[^aeiou]+[aeiou]){2}).+(?:[aeiáéínd]|ndo|mos?)(?<![áé]eme)(?<!dme)"
)
_IT_CLITICS = re.compile("(me|te|se|ce|ve|glie)(l[aeio]|ne)|([mtscv]i|gli|l[aeio]|ne)")
# Commands of one syllable double the consonant.
_IT_SHORT = re.compile(r"(?:d[ai]|fa|sta|va)([mtcln])\1.+|(?:di|fa)gli|(?:da|di|fa)gliel.")
# These are also participles or nouns, but seldom at the start of a sentence.
_IT_COMMANDS = re.compile(
    "(?:(?:alza|sveglia|sbriga|calma|ferma|ricorda|rilassa|accomoda|prepara|lava|fida|gira|scusa"
    "|riposa|sposta|allontana|avvicina|guarda|concentra|assicura|diverti|vesti|servi)ti|fallo)"
)
_PT_CLITIC = "-(?:[mts]e|[nv]os|lhes?|(?:lh|[lnmt])?[ao]s?)"
_PT_FUTURE = "ei|ás?|emos|eis|ão|ias?|íamos|íeis|iam"
_FR_CLITIC = (
    "-(?:(?:t-)?(?:ils?|elles?|on)|je|tu|[nv]ous|ce|[mt]oi|les?|la|lui|leur|y|en|ci|là|[mt]')"
)
_FR_WORDS = re.compile(
    "(?:celui|celles?|ceux|par|de|jusque)-(?:ci|là)|rendez-vous|garde-à-vous|.*-dira-t-on"
)


def _spanish(form: str, is_first: bool) -> Words:
    lemma_of = Dictionary("es").exactly

    def is_infinitive(word: str | None) -> bool:
        word = (word or "").removesuffix("se").translate(_UNACCENTED)
        forms = (word + "án", word[:-2] + "ando", word[:-2] + "iendo", word[:-2] + "yendo")
        lemmas = ((lemma_of(form) or "").translate(_UNACCENTED) for form in forms)
        return word == "decir" or any(lemma in (word, word + "se") for lemma in lemmas)

    def is_verb(word: str) -> bool:
        # The dictionary has only the noun for "ayuda".
        return any(is_infinitive(lemma_of(word + ending)) for ending in ("", "n"))

    own = lemma_of(form) or lemma_of(form.capitalize())
    if short := _ES_SHORT.fullmatch(form):
        host = next(filter(None, short.groups()))
        if clitics := _ES_CLITICS.fullmatch(form, len(host)):
            verb = {"de": "dé", "deten": "detén"}.get(plain := host.translate(_UNACCENTED), plain)
            return (verb, *filter(None, clitics.groups()))
    if own and not is_infinitive(own):
        return (form,)
    for host, *pronouns in _divisions(form, _ES_CLITICS):
        plain = host.translate(_UNACCENTED)
        verb = host if lemma_of(host) else plain
        if host.endswith("r"):
            fits = is_infinitive(verb)
        elif pronouns[0] in ("se", "te") and pronouns[1:2] in (["me"], ["nos"]):
            # Far rarer than "permíte" and "me".
            fits = False
        elif pronouns[0] == "os" and not host.endswith("ndo"):
            verb = plain + "d"
            fits = host.endswith(("a", "e", "í")) and is_verb(verb)
        else:
            verb += "s" if verb.endswith("mo") and pronouns[0] in ("nos", "se") else ""
            # "Mantente" has the command "mantén".
            stressed = re.sub("on$", "ón", re.sub("en$", "én", verb))
            if (lemma_of(stressed) or "").endswith(("tener", "poner", "venir")):
                verb = stressed
            # Writers leave out accents, but "comprase", "Marcela" and "amante" need none.
            is_name = is_first and host[-1:] in "aeio" and pronouns[0][0] == "l"
            is_marked = host != plain or not (own or is_name)
            is_noun = plain == verb and verb.endswith("n") and pronouns[0] == "te"
            fits = bool(_ES_HOST.fullmatch(host)) and is_marked and not is_noun and is_verb(verb)
        if fits and len(host) > 1 + (host[-1] != "r"):
            return (verb, *pronouns)
    return (form,) if own else None


def _divisions(form: str, clitics: re.Pattern[str]) -> list[list[str]]:
    """Each host with its clitics: an infinitive or a gerund first, and then the longest."""
    matches = (clitics.fullmatch(form, cut) for cut in reversed(range(len(form) - 1)))
    found = [[form[: match.start()], *filter(None, match.groups())] for match in matches if match]
    return sorted(found, key=lambda words: not words[0].endswith(("r", "ndo")))


def _italian(form: str, is_first: bool) -> Words:
    lemma_of = Dictionary("it").exactly

    def is_infinitive(word: str | None) -> bool:
        if not word or len(word) < 5:
            return word in ("fare", "dare", "dire", "bere")
        forms = (word[:-3] + ending for ending in ("ando", "endo", "iamo", "nendo", "cendo"))
        return word.endswith(("are", "ere", "ire", "rre")) and any(map(lemma_of, forms))

    own = lemma_of(form)
    is_command = is_first and _IT_COMMANDS.fullmatch(form)
    for host, *pronouns in _divisions(form, _IT_CLITICS):
        if not host:
            fits = pronouns[0] == "glie"
        elif host[-1] == "r":
            verbs = [verb for verb in (host + "e", host + "re") if is_infinitive(verb)]
            fits = bool(verbs) and (not own or own in verbs or own.endswith("rsi"))
        elif _IT_SHORT.fullmatch(form):
            fits = len(host) == 3 + form.startswith("sta") - ("gli" in form)
            fits &= not own or pronouns[0] in ("mi", "me")
        else:
            # The dictionary has only the noun for "scusa".
            is_verb = any(is_infinitive(lemma_of(host + ending)) for ending in ("", "no", "amo"))
            is_verb &= host.endswith(("a", "e", "i", "ndo", "iamo"))
            is_participle = pronouns == ["si"] and re.search("[aiu]t[aeio]$", host)
            fits = not own and len(host) > 3 and bool(is_verb or is_participle or host == "ecco")
        if fits or (is_command and host):
            return (host, *pronouns) if host else tuple(pronouns)
    return (form,) if own else None


def _portuguese(form: str, is_first: bool) -> Words:
    if match := re.fullmatch(rf"(\w+)((?:{_PT_CLITIC}){{1,2}})-({_PT_FUTURE})", form):
        # The pronoun stands inside the verb: "comprá-lo-ei" is "comprarei" and "lo".
        stem = match[1] if match[1][-1] == "r" else match[1].translate(_UNACCENTED) + "r"
        return (stem + match[3], *match[2].split("-")[1:])
    match = re.fullmatch(rf"(\w\w+(?:-\w{{4,}})?)((?:{_PT_CLITIC}){{1,2}})", form)
    return (match[1], *match[2].split("-")[1:]) if match else None


def _french(form: str, is_first: bool) -> Words:
    if _FR_WORDS.fullmatch(form):
        return (form,)
    match = re.fullmatch(f"(.+?)((?:{_FR_CLITIC}){{1,3}})", form)
    return (match[1], *re.findall(f"{_FR_CLITIC}(?=-|$)", match[2])) if match else (form,)


_HYPHENATED = r"(?<![\w-])\w{1,30}(?:-\w{1,30}){1,5}(?:(?<=-[mt])'|(?![\w-]))"
_ENDING = r"(?<![\w-])\w{{2,30}}(?:{})(?![\w'-])"
# Each language's function, the forms to ask it about, and the kind of cut that UD makes.
_LANGUAGES = {
    "es": (_spanish, re.compile(_ENDING.format("(?i:[mts]e|os|l[aeo]s?)")), WORD),
    "it": (_italian, re.compile(_ENDING.format("(?i:[mtscv]i|l[aeio]|ne)")), WORD),
    "pt": (_portuguese, re.compile(_HYPHENATED), WORD),
    "fr": (_french, re.compile(_HYPHENATED), TOKEN),
}


@lru_cache(maxsize=1 << 14)
def verb_and_clitics(language: str, form: str, is_first: bool = False) -> Words:
    """`is_first` if the form opens a sentence."""
    analyse, candidate, _ = _LANGUAGES.get(language, (None, None, None))
    return analyse(form, is_first) if analyse and candidate and candidate.fullmatch(form) else None


def clitic_labels(language: str, text: str) -> Iterator[tuple[int, int]]:
    """The place and the label of each gap that the rules decide, in plain characters."""
    if language not in _LANGUAGES:
        return
    _, candidate, kind = _LANGUAGES[language]
    for match in candidate.finditer(text):
        start, form = match.start(), match[0].lower()
        is_capital = match[0].istitle() and kind == WORD and "-" not in form
        # Within a sentence, a capital marks a name.
        if is_capital and re.search(r"[^\W\d],? $", text[max(0, start - 3) : start]):
            continue
        words = verb_and_clitics(language, form, is_capital) if len(form) == len(match[0]) else None
        # A treebank may well cut "Paris-Lyon" or "1914-18".
        if words and (len(words) > 1 or re.fullmatch(r"\D+", match[0]) and match[0][1:].islower()):
            cuts = set(accumulate(map(len, divide(form, words) or [form])))
            yield from ((start + i, kind if i in cuts else INSIDE) for i in range(1, len(form)))
