"""A request's fields. Starlette's own reader would take bytes that aren't UTF-8 for other text."""

import asyncio
import email
from email.message import Message
from urllib.parse import parse_qsl

from fastapi import Request

from ..errors import InputError, error_at

_MOST_FIELDS = 50


async def fields_of(request: Request) -> dict[str, str]:
    """Those of the address, and of a form or multipart body."""
    fields = _encoded_fields(request.scope["query_string"])
    if body := await request.body():
        kind = request.headers.get("content-type", "")
        if kind.lower().startswith("multipart/form-data"):
            fields |= await asyncio.to_thread(_parts, kind, body)
        elif kind.lower().startswith("application/x-www-form-urlencoded"):
            fields |= _encoded_fields(body)
        else:
            raise InputError(f"Send the fields as a form or as multipart, not as '{kind}'.")
    return {name: _text(name, value) for name, value in fields.items()}


def _encoded_fields(data: bytes) -> dict[str, bytes]:
    if data.count(b"&") > _MOST_FIELDS:
        raise InputError("The request has too many fields. In a value, write & as %26.")
    # Latin-1 keeps each byte as it is.
    pairs = parse_qsl(data.decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    return {name: value.encode("latin-1") for name, value in pairs}


def _parts(kind: str, body: bytes) -> dict[str, bytes]:
    try:
        message = email.message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body)
    except RecursionError:
        message = Message()
    if message.defects or not message.is_multipart():
        raise InputError("The multipart body is cut short, or its boundary is another.")
    return {
        ascii(part.get_param("name", "", "content-disposition")).strip("'"): value
        for part in message.walk()
        if isinstance(value := part.get_payload(decode=True), bytes)
    }


def _text(name: str, value: bytes) -> str:
    try:
        return value.decode()
    except UnicodeDecodeError as error:
        raise not_utf8(name, error) from None


def not_utf8(name: str, error: UnicodeDecodeError) -> InputError:
    return error_at(name, error.object.count(b"\n", 0, error.start) + 1, "the bytes aren't UTF-8.")
