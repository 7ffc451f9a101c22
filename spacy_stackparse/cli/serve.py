"""`stackparse serve`"""

from typing import Annotated

import typer

from ..server import listening
from ..server.catalogue import Catalogue
from .common import MODEL_HELP, notice

_MODELS_HELP = f"{MODEL_HELP} Repeatable, and the first is the default. Without it, all bundled."


def serve(
    model: Annotated[list[str] | None, typer.Option("--model", "-m", help=_MODELS_HELP)] = None,
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
) -> None:
    """Serve a page for viewing and correcting trees, UDPipe's REST API and a JSON one."""
    listening.serve(Catalogue(model or ()), host, port, notice)
