"""The `stackparse` command: one module a subcommand."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from inspect import signature
from typing import Any

import typer
from typer.core import TyperGroup

from .. import __version__
from ..errors import InputError
from .messages import with_messages

_PANELS = {
    "Use a pipeline": ["parse", "serve", "annotate", "review", "convert"],
    "Make a pipeline": ["init-config", "train", "distill", "adapt", "calibrate", "optimize"],
    "Evaluate": ["evaluate", "compare", "cross-validate"],
}
_PANEL_OF = {name: panel for panel, names in _PANELS.items() for name in names}


class _Commands(Mapping[str, Any]):
    """Imports a command when it is asked for, so that `parse` needs nothing that training does."""

    def __iter__(self) -> Iterator[str]:
        return iter(_PANEL_OF)

    def __len__(self) -> int:
        return len(_PANEL_OF)

    def __getitem__(self, name: str) -> Any:
        panel, module = _PANEL_OF[name], name.replace("-", "_")
        try:
            command = getattr(import_module(f"{__name__}.{module}"), module)
        except ImportError as error:
            command = _unavailable(name, error)
        # Config overrides, such as --training.max_steps, are options that we don't know.
        is_open = "context" in signature(command).parameters
        settings = {"allow_extra_args": is_open, "ignore_unknown_options": is_open}
        single = typer.Typer(add_completion=False)
        register = single.command(name, rich_help_panel=panel, context_settings=settings)
        register(with_messages(command))
        return typer.main.get_command(single)


def _unavailable(name: str, error: ImportError) -> Any:
    def refuse(context: typer.Context) -> None:
        """Needs a library that isn't installed."""
        raise InputError(f"{name} can't run: {error}")

    return refuse


class _Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.commands: Any = _Commands()


app = typer.Typer(
    cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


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
