"""Where a command of spaCy's knows only its own components."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from spacy.tokens import Doc


@cache
def let_evaluate_draw_trees() -> None:
    """`spacy evaluate --displacy-path` draws trees only for a factory that is named "parser".

    It has no hook, so its drawing function is wrapped to go by the Docs.
    """
    command: Any = sys.modules.get("spacy.cli.evaluate")
    if command is not None:
        command.render_parses = partial(_render, command.render_parses)


def _render(render: Callable[..., None], docs: list[Doc], *args: Any, **options: Any) -> None:
    if "deps" in options and any(doc.has_annotation("DEP") for doc in docs):
        options["deps"] = True
    render(docs, *args, **options)
