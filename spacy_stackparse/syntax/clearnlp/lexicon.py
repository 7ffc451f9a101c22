"""The English words on which ClearNLP's analysis depends and UD's doesn't."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _verbs(regular: str, irregular: str = "") -> frozenset[str]:
    """All forms, so that the rules need no lemmatizer. A few non-words come along."""
    forms = set(irregular.split())
    for verb in regular.split():
        stem = verb.removesuffix("e")
        forms |= {verb, verb + "s", verb + "es", verb + "ing", stem + "ed", stem + "ing"}
        forms |= {verb + verb[-1] + "ed", verb + verb[-1] + "ing"}
    return frozenset(forms)


BE = _words("be am is are was were been being 's 're 'm ’s ’re ’m s r m re ai")
NEGATIONS = _words("not n't n’t nt never")
POSSESSIVES = _words("'s ’s ' ’ s")
HYPHENS = _words("- ‐ ‑")
DASHES = HYPHENS | {"–"}
PARTICLES = _words("up down out off in on over")
# An infinitive after one of these nouns is its complement; after others, a relative clause.
NOUNS_WITH_INFINITIVES = _verbs(
    """attempt plan effort decision ability chance right need desire intention failure bid move
    offer proposal promise pledge request call order permission power obligation duty willingness
    refusal agreement campaign commitment pressure freedom authority capacity tendency threat vow
    potential option incentive reason inability wish determination motion responsibility""",
    "opportunity opportunities",
)
MONTHS = _words(
    """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
    jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec."""
)
SCALES = _words("hundred thousand million billion trillion bn m k dozen")
# Before "-ing", these are conjunctions all the same.
CONJUNCTIONS = _words("while whilst if although though because unless whether that once when so")
# Prepositions that take a whole clause, as in "about how it works".
PREPOSITIONS = _words(
    "about at by from in into of on over through to upon with without despite regarding"
)
# After an adjective, these start a modifier of the clause and not a complement.
ADJUNCT_PREPOSITIONS = _words(
    "in at on during after before since because despite until under as by without"
)
PREPOSITIONAL_PARTICIPLES = _words("compared based given according including following")
SENTENCE_ADVERBS = NEGATIONS | _words(
    """also still always now already often probably actually definitely usually currently
    certainly therefore however thus then generally sometimes obviously clearly apparently indeed
    again once typically perhaps simply"""
)
COMPARATIVES = _words("more less fewer many much")
NAMING_VERBS = _verbs("call name dub label term rename nickname")
USE = _verbs("use")
# Their object is the subject of the complement: "let him go", "want him to go".
RAISING_VERBS = _verbs(
    """let make see help get allow have want expect watch hear cause like love need enable permit
    believe consider find feel prefer wish require imagine notice show suppose think render""",
    "made saw seen got gotten has had heard found felt shown thought",
)
# Their adjective or noun is `oprd` even without an object.
SEEMING_VERBS = _verbs("seem appear prove")
GIVING_VERBS = _verbs("give send offer lend hand award grant owe pay", "gave given sent lent paid")
