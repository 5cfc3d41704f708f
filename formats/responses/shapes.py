"""Checking that a response has the shape that its API documents."""

from typing import TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict, ValidationError

from faultchain.core.errors import InputError

_NO_OBJECT = "it is not a JSON object"


class Shape(BaseModel):
    """The base of the frozen models that an API's responses are validated against."""

    model_config = ConfigDict(frozen=True, defer_build=True)


S = TypeVar("S", bound=BaseModel)
Large = TypeVar("Large", bound=msgspec.Struct)


def parse(shape: type[S], api: str, place: str, data: bytes) -> S:
    """Validates JSON against a model. Raises `InputError`, naming `api`, if it does not fit."""
    try:
        return shape.model_validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        why = f"{where}: {first['msg'].lower()}" if where else _NO_OBJECT
        raise not_a_response(api, place, why) from None


def decode(shape: type[Large], api: str, place: str, data: bytes) -> Large:
    """As `parse`, but several times as fast, for a response with millions of values."""
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        is_in_object = isinstance(error, msgspec.ValidationError) and data.lstrip()[:1] == b"{"
        why = str(error) if is_in_object else _NO_OBJECT
        raise not_a_response(api, place, why) from None


def not_a_response(api: str, place: str, why: str) -> InputError:
    """The error for data that lacks the shape of this API's responses."""
    return InputError(place, f"This is not a response of {api} ({why}).")
