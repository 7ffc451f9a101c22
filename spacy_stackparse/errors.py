"""The exception for mistakes that the user can put right, and the warning for lesser ones."""

import warnings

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
