"""Mistakes that the user can put right, such as a bad file or a missing package."""

import warnings
from importlib.util import find_spec

import typer


class InputError(ValueError, typer.BadParameter):
    """A bad file, setting or pipeline.

    It is also one of Typer's errors, so that `spacy train` prints it without a traceback.
    """

    exit_code = 1

    def __init__(self, message: str) -> None:
        typer.BadParameter.__init__(self, message)
        self.args = (message,)

    def format_message(self) -> str:
        return self.message


class InputWarning(UserWarning):
    """Something in a file was skipped or replaced. The commands print it as a notice."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)


def error_at(source: str, line: int, cause: str) -> InputError:
    return InputError(f"{source}, line {line}: {cause}" if line else f"{source}: {cause}")


def require(module: str, purpose: str) -> None:
    """For PyTorch and SciPy, whose modules are named as their packages are."""
    if find_spec(module) is None:
        raise InputError(
            f"{purpose} needs the package {module}, which isn't installed. "
            "A slim install only predicts. For the rest: pip install torch scipy"
        )


def require_transformers() -> None:
    require("torch", "A transformer that isn't on the fast path")
    if find_spec("spacy_transformers") is None:
        raise InputError(
            "A transformer needs the package spacy-transformers. Install the extra: "
            'pip install ".[transformers]" in the spacy_stackparse folder.'
        )
