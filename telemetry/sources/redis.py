"""What Redis says of itself in INFO."""

import re
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, Literal, cast

from faultchain.telemetry.sources.data_store import FULL_SHARE, Store, StoreFact, missing_extra
from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError, expand


class Redis(Store):
    """Reads the current state of a Redis server from its INFO command."""

    tool = "cache"
    system = "redis"

    type: Literal["redis"] = "redis"

    def query(self, request: Request) -> str:
        """Names the one command that is sent, for the record."""
        return "INFO"

    def check(self, deadline: Deadline) -> str:
        """Sends INFO, and names the server's version."""
        return f"Redis {self._info(deadline).get('redis_version')}"

    def fetch(self, request: Request) -> Reading:
        """Events for the server's connections, memory, replica role and any start in the window."""
        try:
            return self.reading(self._facts(self._info(request.deadline), request))
        except SourceError as error:
            if "max number of clients" not in str(error):
                raise
            return self.turned_away(request.window.end, error)

    def _facts(self, info: Mapping[str, Any], request: Request) -> Iterator[StoreFact]:
        now, uptime = request.window.end, timedelta(seconds=info.get("uptime_in_seconds", 0))
        if uptime and now - uptime in request.window:
            yield StoreFact(now - uptime, "store_started", "It started, by its uptime")
        # INFO has had the limit since Redis 6.2. The links of a cluster count towards it.
        if limit := info.get("maxclients"):
            used = info["connected_clients"] + info.get("cluster_connections", 0)
            yield self.connections(now, used, limit)
        yield StoreFact(now, *_memory(info))
        if info.get("role") == "slave":
            link = info.get("master_link_status")
            yield StoreFact(now, "store_is_replica", f"It is a replica, whose link is {link}")

    def _info(self, deadline: Deadline) -> Mapping[str, Any]:
        try:
            import redis
            from redis.backoff import NoBackoff
            from redis.retry import Retry
        except ImportError:
            raise missing_extra("redis", "redis") from None
        seconds = deadline.allowance()
        try:
            with redis.Redis.from_url(
                expand(self.url),
                password=expand(self.password) or None,
                socket_timeout=seconds,
                socket_connect_timeout=seconds,
                retry=Retry(NoBackoff(), 0),
                protocol=2,
            ) as client:
                return cast("Mapping[str, Any]", client.info())
        except redis.RedisError as error:
            raise SourceError(str(error)) from None
        except ValueError:
            raise SourceError("its url is malformed. Write it like redis://host:6379") from None


def _memory(info: Mapping[str, Any]) -> tuple[str, str]:
    """The name of the event, and its message."""
    # The buffers of replicas and of the append-only file do not count towards the limit.
    used = info.get("used_memory", 0) - info.get("mem_not_counted_for_evict", 0)
    most, policy = info.get("maxmemory"), info.get("maxmemory_policy", "noeviction")
    message = f"It uses {used:,} bytes" + (f" of {most:,}" if most else ", and has no limit")
    if not most or used < FULL_SHARE * most:
        return "memory_to_spare", message
    if policy == "noeviction":
        return "at_memory_limit", f"{message}, and refuses writes when full ({policy})"
    # A `volatile-` policy evicts only the keys that expire.
    evictable = "expires" if policy.startswith("volatile-") else "keys"
    if any(each[evictable] for name, each in info.items() if re.fullmatch(r"db\d+", name)):
        return "evicting_keys", f"{message}, and evicts keys to make room ({policy})"
    return (
        "at_memory_limit",
        f"{message}, and refuses writes when full: {policy} finds no key to evict",
    )
