"""Who may read a space that is limited to teams."""

from collections.abc import Collection

from agent.conversation.events import Asker


def may_read(asker: Asker, teams: Collection[str]) -> bool:
    """`teams` is empty for a space that is open to the organisation. A room reads only its own team's."""
    if not teams:
        return asker.person.active
    own = asker.directory.scope_of(asker.person)
    readable = teams if asker.private else [team for team in teams if team == asker.team]
    return any(own.owners is None or (own & asker.directory.team_scope(team)).owners for team in readable)
