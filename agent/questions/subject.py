"""Whose figures an answer gives, and how to say so."""

from dataclasses import dataclass

from agent.conversation.events import Asker
from agent.core.scope import Scope
from agent.questions.request import Request


@dataclass(frozen=True)
class Subject:
    kind: str  # an entry under `subjects` in the sentence files
    name: str = ""
    owners: tuple[str, ...] | None = None  # when they are fewer than the whole Scope
    limit: str | None = None  # the sentence that tells the asker that they asked for more than they can see

    @property
    def is_one_person(self) -> bool:
        return self.kind in ("you", "person")


def subject_of(request: Request, asker: Asker) -> Subject | None:
    """None where the question's words do not go together, as in a rep's name with "team"."""
    named, directory = request.named.get("person"), asker.directory
    if named is None:
        if request.audience == "own":
            return Subject("you", owners=(asker.person.id,))
        return _whole_scope(asker, request)
    if named.is_team:
        return _part("team", named.name, directory.team_scope(named.id), asker)
    person = directory.get(named.id)
    if person is None:
        return None
    if person.role == "manager" and request.audience != "own" and len(below := directory.under(person)) > 1:
        return _part("led", person.name, Scope(directory.org, below), asker)
    if request.audience == "team":
        return None
    return Subject("you" if person.id == asker.person.id else "person", person.name, (person.id,))


def _part(kind: str, name: str, wanted: Scope, asker: Asker) -> Subject:
    owners = tuple(sorted((wanted & asker.scope).owners or ()))
    if asker.scope.covers(wanted):
        return Subject(kind, name, owners)
    if owners == (asker.person.id,):
        return Subject("you", owners=owners, limit="only_own")
    return Subject("part", name, owners, "only_part")


def _whole_scope(asker: Asker, request: Request) -> Subject:
    scope, directory = asker.scope, asker.directory
    if scope.owners is None:
        return Subject("organisation")
    if scope.owners == {asker.person.id}:
        return Subject("you", limit="only_own" if request.audience in ("team", "company") else None)
    sees_everyone = all(scope.includes(person.id) for person in directory)
    limit = "only_part" if request.audience == "company" and not sees_everyone else None
    if scope == directory.scope_of(asker.person):
        return Subject("your_team", limit=limit)
    teams = {directory.team_of(person) for owner in scope.owners if (person := directory.get(owner))}
    team = next((team for team in sorted(filter(None, teams)) if directory.team_scope(team) == scope), None)
    return Subject("team", team, limit=limit) if team else Subject("visible", limit=limit)
