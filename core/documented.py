"""Makes the docstring of each field its description in a JSON Schema.

pydantic's `use_attribute_docstrings` does the same, but reads the source of each class as it is
imported, which takes a twelfth of a short command. This waits until a schema is asked for.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import GetJsonSchemaHandler
    from pydantic_core import CoreSchema


class Documented:
    """The first base of a pydantic model, or the base of a dataclass within one."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: "CoreSchema", handler: "GetJsonSchemaHandler"
    ) -> dict[str, Any]:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        aliases = {name: each.alias for name, each in getattr(cls, "model_fields", {}).items()}
        for name, docstring in field_docstrings(cls).items():
            if (key := aliases.get(name) or name) in properties:
                properties[key].setdefault("description", docstring)
        return schema


def field_docstrings(model: type) -> dict[str, str]:
    """The docstring of each of a class's fields that has one, also of those that it inherits."""
    found: dict[str, str] = {}
    for base in model.__bases__:
        if issubclass(base, Documented):
            found |= field_docstrings(base)
    if definition := _classes_in(model.__module__).get(model.__name__):
        for statements in pairwise([*definition.body, None]):
            match statements:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(docstring))):
                    found[name] = inspect.cleandoc(docstring)
                case ast.AnnAssign(ast.Name(name)), _:
                    found.pop(name, None)
    return found


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    """The classes in a module's source, by name. What was typed at a prompt has no source."""
    try:
        source = inspect.getsource(sys.modules[module])
    except (KeyError, OSError, TypeError):
        return {}
    return {e.name: e for e in ast.walk(ast.parse(source)) if isinstance(e, ast.ClassDef)}
