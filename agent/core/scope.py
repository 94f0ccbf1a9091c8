"""Whose records may be seen."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Scope:
    org: str
    owners: frozenset[str] | None  # None is the whole organisation, records with no owner included

    @classmethod
    def whole(cls, org: str) -> "Scope":
        return cls(org, None)

    @classmethod
    def of(cls, org: str, *owners: str) -> "Scope":
        return cls(org, frozenset(owners))

    @classmethod
    def from_listed(cls, org: str, owners: Iterable[str] | None) -> "Scope":
        return cls(org, None if owners is None else frozenset(owners))

    @property
    def listed(self) -> list[str] | None:
        """The owners as JSON holds them, always in one order."""
        return None if self.owners is None else sorted(self.owners)

    def __and__(self, other: "Scope") -> "Scope":
        if self.org != other.org:
            return Scope.of(self.org)
        if self.owners is None:
            return other
        return self if other.owners is None else Scope(self.org, self.owners & other.owners)

    def covers(self, other: "Scope") -> bool:
        return self & other == other

    def includes(self, owner: str) -> bool:
        return self.owners is None or owner in self.owners

    @cached_property
    def fingerprint(self) -> str:
        """Whatever is stored under it is out of reach once the Scope has changed."""
        return hashlib.sha256(json.dumps([self.org, self.listed]).encode()).hexdigest()[:32]
