"""Keys to the service. Only their hashes are stored."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sa

from faultchain.core.database import shared_transaction
from faultchain.core.errors import ConflictError, InputError, NotFoundError
from faultchain.core.settings import Settings
from faultchain.service.tables import api_keys

# Nobody can guess 256 random bits, so a fast hash of them is as safe as a slow one.
KEY_BYTES = 32


class Role(StrEnum):
    """What a key allows. Each role may do all that the ones before it may."""

    READ = "read"
    WRITE = "write"
    ADMIN = "admin"


@dataclass(frozen=True, slots=True)
class Caller:
    """Who makes a request: the name and the role of their key."""

    name: str
    role: Role

    def may(self, role: Role) -> bool:
        """Whether the caller has this role or a higher one."""
        return list(Role).index(self.role) >= list(Role).index(role)


@dataclass(frozen=True, slots=True)
class KeyRecord:
    """What is listed of a key to the service, which never includes its secret."""

    name: str
    role: Role
    created_at: datetime
    revoked_at: datetime | None


LOCAL = Caller("local", Role.ADMIN)
"""Whoever reaches a server that has no keys, which listens only on loopback."""
ADMINISTRATOR = Caller("admin", Role.ADMIN)
"""The holder of FAULTCHAIN_API_KEY."""


def check_key(settings: Settings, key: str | None) -> Caller | None:
    """Who holds `key`, or None if it is not valid. Until there is a key, nobody needs one."""
    digest = _digest(key or "")
    if settings.api_key and hmac.compare_digest(
        digest, _digest(settings.api_key.get_secret_value())
    ):
        return ADMINISTRATOR
    if not keys_required(settings):
        return LOCAL
    query = api_keys.select().where(api_keys.c.digest == digest, api_keys.c.revoked_at.is_(None))
    with shared_transaction(settings.home) as connection:
        row = connection.execute(query).first()
    return Caller(row.name, Role(row.role)) if row else None


def keys_required(settings: Settings) -> bool:
    """Whether requests need a key. Revoked keys count, so that revoking the last one never opens a
    server to all.
    """
    if settings.api_key:
        return True
    with shared_transaction(settings.home) as connection:
        return connection.scalar(sa.select(api_keys.c.name).limit(1)) is not None


def create_key(settings: Settings, name: str, role: Role) -> str:
    """Makes a key and returns its secret, which cannot be read again."""
    if not re.fullmatch(r"[\w.@-]{1,64}", name):
        raise InputError(repr(name), "A key's name is up to 64 letters, digits and . _ @ -")
    key = f"fc_{secrets.token_urlsafe(KEY_BYTES)}"
    with shared_transaction(settings.home, exclusive=True) as connection:
        taken = connection.execute(api_keys.select().where(_in_use(name))).first()
        if taken or name in (LOCAL.name, ADMINISTRATOR.name):
            raise ConflictError(f"The name {name!r} is taken. Choose another.")
        row = {"digest": _digest(key), "name": name, "role": role.value}
        connection.execute(api_keys.insert().values(**row, created_at=datetime.now(UTC)))
    return key


def revoke_key(settings: Settings, name: str) -> None:
    """Revokes the key of this name. Raises `NotFoundError` if none is in use."""
    revoke = api_keys.update().where(_in_use(name)).values(revoked_at=datetime.now(UTC))
    with shared_transaction(settings.home) as connection:
        if not connection.execute(revoke).rowcount:
            raise NotFoundError(f"No key is called {name!r}. See `faultchain keys list`.")


def list_keys(settings: Settings) -> list[KeyRecord]:
    """All stored keys, revoked ones too, the oldest first."""
    with shared_transaction(settings.home) as connection:
        rows = connection.execute(api_keys.select().order_by(api_keys.c.created_at))
        return [KeyRecord(row.name, Role(row.role), row.created_at, row.revoked_at) for row in rows]


def _in_use(name: str) -> sa.ColumnElement[bool]:
    return (api_keys.c.name == name) & api_keys.c.revoked_at.is_(None)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
