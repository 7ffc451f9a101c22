"""Our keys in `Doc.user_data`."""

Key = str | tuple[str, str, int, None]

# These have the form of an extension's key for the token at offset 0. `Doc.from_docs` and
# `Span.as_doc` carry such entries along, and shift the offset to where the table's text now starts.
TAGS: Key = ("._.", "stackparse.tags", 0, None)
CONFIDENCE: Key = ("._.", "stackparse.confidence", 0, None)
GRAPH: Key = ("._.", "stackparse.graph", 0, None)
MULTIWORDS: Key = ("._.", "stackparse.multiwords", 0, None)
WORDS: Key = ("._.", "stackparse.words", 0, None)
STATES: Key = ("._.", "stackparse.states", 0, None)
# The name of the treebank whose conventions the Doc follows: in `xx`, that of its language.
TREEBANK: Key = ("._.", "stackparse.treebank", 0, None)

DISTRIBUTIONS = "stackparse.distributions"
TAGS_ONLY = "stackparse.tags_only"
