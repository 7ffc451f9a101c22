"""Refusing a large body at once, in a way that every client gets to see."""

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

# No text is then longer than spaCy's own limit.
MAX_BODY_BYTES = 1_000_000
_REFUSAL = PlainTextResponse(f"The body has over {MAX_BODY_BYTES:,} bytes. Send it in parts.\n")
_SECONDS_TO_LINGER = 5


class BodyLimit(RequestBodyLimitMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared = Headers(scope=scope).get("content-length") if scope["type"] == "http" else 0
        if int(declared or 0) <= self.max_body_size:
            return await super().__call__(scope, receive, send)
        await send({"type": "http.response.start", "status": 413, "headers": _REFUSAL.raw_headers})
        await send({"type": "http.response.body", "body": _REFUSAL.body, "more_body": True})
        # UDPipe's own client reads only once it has sent all, and would get a broken pipe.
        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS_TO_LINGER):
                while (await receive()).get("more_body"):
                    pass
        await send({"type": "http.response.body"})
