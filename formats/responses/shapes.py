"""Checking that a response has the shape that its API documents."""

from typing import TypeVar

import msgspec

from faultchain.core.errors import InputError

Shape = TypeVar("Shape", bound=msgspec.Struct)


def decode(shape: type[Shape], api: str, place: str, data: bytes) -> Shape:
    """Reads JSON as that shape. Raises `InputError`, naming `api`, if it does not fit."""
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        why = str(error) if data.lstrip()[:1] == b"{" else "it is not a JSON object"
        raise not_a_response(api, place, why) from None


def not_a_response(api: str, place: str, why: str) -> InputError:
    """The error for data that lacks the shape of this API's responses."""
    return InputError(place, f"This is not a response of {api} ({why}).")
