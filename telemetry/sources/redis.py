"""What Redis says of itself in INFO."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any, Literal, cast

from faultchain.telemetry.sources.source import Deadline, Reading, Request, SourceError, expand
from faultchain.telemetry.sources.store import FULL_SHARE, Fact, Store, missing_extra


class Redis(Store):
    tool = "cache"
    system = "redis"

    type: Literal["redis"] = "redis"

    def query(self, request: Request) -> str:
        return "INFO"

    def check(self, deadline: Deadline) -> str:
        return f"Redis {self._info(deadline).get('redis_version')}"

    def fetch(self, request: Request) -> Reading:
        try:
            return self.reading(self._facts(self._info(request.deadline), request))
        except SourceError as error:
            if "max number of clients" not in str(error):
                raise
            return self.turned_away(request.window.end, error)

    def _facts(self, info: Mapping[str, Any], request: Request) -> Iterator[Fact]:
        now, uptime = request.window.end, timedelta(seconds=info.get("uptime_in_seconds", 0))
        if uptime and now - uptime in request.window:
            yield Fact(now - uptime, "store_started", "It started, by its uptime")
        # INFO has had the limit since Redis 6.2.
        if limit := info.get("maxclients"):
            yield self.connections(now, info["connected_clients"], limit)
        used, most = info.get("used_memory", 0), info.get("maxmemory")
        refuses = most and used >= FULL_SHARE * most and info["maxmemory_policy"] == "noeviction"
        message = f"It uses {used:,} bytes" + (f" of {most:,}" if most else ", and has no limit")
        yield Fact(now, "at_memory_limit" if refuses else "memory_to_spare", message)
        if info.get("role") == "slave":
            link = info.get("master_link_status")
            yield Fact(now, "store_is_replica", f"It is a replica, whose link is {link}")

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
