"""The application: its routes, its limits and how it words an error."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from .. import __version__
from ..errors import InputError
from . import correcting, json_api, udpipe
from .body_limit import MAX_BODY_BYTES, BodyLimit
from .catalogue import Catalogue
from .forms import not_utf8
from .workers import MOST_WAITING, Workers


def create_app(catalogue: Catalogue, hosts: Sequence[str] = ("*",)) -> FastAPI:
    app = FastAPIOffline(
        title="stackparse",
        version=__version__,
        description=f"A body of over {MAX_BODY_BYTES:,} bytes gets a 413, and a bad one a 400. "
        f"While {MOST_WAITING} requests wait, others get a 503. Errors are plain text.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
    )
    app.state.catalogue, app.state.workers = catalogue, Workers()
    app.add_middleware(BodyLimit, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts)
    for kind in (InputError, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _in_plain_text)
    for part in (udpipe, json_api, correcting):
        app.include_router(part.router)
    # Windows may say otherwise, and a browser would then refuse the page's modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


async def _in_plain_text(request: Request, error: Exception) -> Response:
    status, message, headers = 400, str(error), None
    if isinstance(error.__cause__, UnicodeDecodeError):
        message = str(not_utf8("body", error.__cause__))
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        message = _invalid(error.errors()[0], error.body)
    # It may quote the request, so no browser must take it for a page.
    headers = {**(headers or {}), "X-Content-Type-Options": "nosniff"}
    return PlainTextResponse(f"{message}\n".encode(errors="replace"), status, headers)


def _invalid(fault: dict[str, Any], body: Any) -> str:
    if fault["type"] == "json_invalid":
        line = body.count("\n", 0, fault["loc"][1]) + 1
        return f"body, line {line}: not JSON: {fault['ctx']['error']}."
    if isinstance(body, bytes):
        return "Send the body as JSON, with Content-Type: application/json."
    return f"{'.'.join(map(str, fault['loc'][1:])) or 'body'}: {fault['msg']}."
