"""A person's preferences, cached in Redis. Without it they are only read afresh."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError
from redis import Redis, RedisError

from agent.abilities.memory.memory import Memory

log = logging.getLogger(__name__)

KEPT_SECONDS = 300
_WAIT_SECONDS = 0.25
_ENTRY = TypeAdapter(tuple[list[str], list[Memory]])


class ProfileCache:
    """An entry names the stored preferences that it was made from, and counts only while those stand.

    So a change that Redis missed, because it was out of reach just then, brings nothing forgotten back.
    """

    def __init__(self, url: str) -> None:
        self._redis = Redis.from_url(
            url, socket_timeout=_WAIT_SECONDS, socket_connect_timeout=_WAIT_SECONDS, retry=None
        )

    def get(self, org: str, person_id: str, stored: Sequence[str]) -> list[Memory] | None:
        with suppress(RedisError, ValidationError):
            made_from, profile = _ENTRY.validate_json(self._redis.get(_key(org, person_id)) or b"")
            return profile if made_from == stored else None
        return None

    def put(self, org: str, person_id: str, stored: list[str], profile: list[Memory]) -> None:
        with suppress(RedisError):
            self._redis.set(_key(org, person_id), _ENTRY.dump_json((stored, profile)), ex=KEPT_SECONDS)

    def drop(self, org: str, person_id: str) -> None:
        try:
            self._redis.delete(_key(org, person_id))
        except RedisError:
            log.warning("Redis is out of reach. A cached profile is left to expire, and will not be used.")

    def close(self) -> None:
        self._redis.close()


def _key(org: str, person_id: str) -> str:
    return f"salescoach:profile:{org}:{person_id}"
