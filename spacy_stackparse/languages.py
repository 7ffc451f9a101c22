"""The languages that the multilingual pipeline was trained on."""

ANY = "xx"
LANGUAGES = tuple(
    "af ar be cs cy da de el en es fa fi fr ga he hi hr hy id is "
    "it ja ko lt lv nl no pl pt ro ru sk sl sr sv th tr uk vi zh".split()
)
ALIASES = {"nb": "no"}


def code_of(name: str) -> str:
    """The language in a name such as "pt-BR", "nb" or "fr_gsd"."""
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    return ALIASES.get(code, code)
