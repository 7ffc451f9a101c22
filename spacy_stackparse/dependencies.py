"""The packages that a slim install lacks, and what to tell a user who needs one."""

from importlib.util import find_spec

from .errors import InputError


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
