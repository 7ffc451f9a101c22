"""The `stackparse` command: one module a subcommand."""

from collections.abc import Callable

import typer

from .. import __version__
from . import (
    adapt,
    annotate,
    calibrate,
    compare,
    convert,
    cross_validate,
    distill,
    evaluate,
    init_config,
    optimize,
    parse,
    review,
)
from .common import with_messages

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

_COMMANDS: dict[str, list[Callable[..., None]]] = {
    "Use a pipeline": [parse.parse, annotate.annotate, review.review, convert.convert],
    "Make a pipeline": [
        init_config.init_config,
        distill.distill,
        adapt.adapt,
        calibrate.calibrate,
        optimize.optimize,
    ],
    "Evaluate": [evaluate.evaluate, compare.compare, cross_validate.cross_validate],
}
for _panel, _commands in _COMMANDS.items():
    for _command in _commands:
        # Config overrides, such as --training.max_steps, are options that we don't know.
        _open = _command in (cross_validate.cross_validate, distill.distill)
        _settings = {"allow_extra_args": _open, "ignore_unknown_options": _open}
        app.command(rich_help_panel=_panel, context_settings=_settings)(with_messages(_command))


def _print_version(asked: bool) -> None:
    if asked:
        print(__version__)
        raise typer.Exit


@app.callback()
def _stackparse(
    version: bool = typer.Option(
        False, "--version", help="Show the version.", callback=_print_version, is_eager=True
    ),
) -> None:
    """Tag and parse text, train on treebanks, and evaluate."""


def main() -> None:
    app(prog_name="stackparse")
