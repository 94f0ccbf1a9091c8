"""Who is writing. Only the platform's word counts, or an admin's: never anything in a message."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import TypeAdapter

from adapters.chat.messages import Account
from adapters.chat.platform import Platform, Profile, Refused, Traits
from agent.crm.people import Directory, Person
from agent.text.language import Language
from bot.state.audit import COMMAND_LINE
from bot.state.records import Records
from bot.state.tables import accounts, links

_PROFILE = TypeAdapter(Profile)


@dataclass(frozen=True)
class Identity:
    account: Account
    profile: Profile
    directory: Directory
    match: Person | None  # may have been deactivated
    usual_language: str = "en"  # on their platform

    @property
    def person(self) -> Person | None:
        return self.match if self.match and self.match.active else None

    @property
    def language(self) -> Language:
        """For when there are no words of theirs to go by."""
        return "zh" if (self.profile.locale or self.usual_language).startswith("zh") else "en"

    @property
    def zone(self) -> ZoneInfo | None:
        try:
            return ZoneInfo(self.profile.time_zone) if self.profile.time_zone else None
        except (ZoneInfoNotFoundError, ValueError):
            return None


@dataclass(frozen=True)
class Identities:
    records: Records

    async def resolve(
        self, account: Account, platform: Platform, directory: Callable[[], Directory]
    ) -> Identity:
        try:
            profile = await platform.profile(account)
        except Refused:
            profile = Profile(account.user, outsider=True)  # the platform will not vouch for them
        return await asyncio.to_thread(lambda: self._identify(account, profile, directory(), platform.traits))

    def _identify(self, account: Account, profile: Profile, directory: Directory, traits: Traits) -> Identity:
        if traits.signs_in_by_token:  # which has already named the person
            return Identity(account, profile, directory, directory.get(account.user), traits.language)
        if not profile.outsider:
            self._note(account, profile)
        linked = self.links().get((account.platform, account.user))
        return Identity(
            account, profile, directory, _match(directory, account.user, profile, linked), traits.language
        )

    def _note(self, account: Account, profile: Profile) -> None:
        key = {"platform": account.platform, "account": account.user}
        stored = _PROFILE.dump_python(profile, mode="json")
        if not any(known.profile == stored for known in self.records.find(accounts, **key)):
            self.records.put(accounts, **key, workspace=account.workspace, profile=stored)

    def links(self) -> dict[tuple[str, str], str]:
        """People's ids, by platform and account."""
        return {(row.platform, row.account): row.person_id for row in self.records.find(links)}

    def link(self, platform: str, account: str, person: Person) -> None:
        self.records.audit.record(None, "link", COMMAND_LINE, account=f"{platform}:{account}", to=person.id)
        self.records.put(links, platform=platform, account=account, person_id=person.id)

    def unlink(self, person: Person) -> int:
        self.records.audit.record(None, "unlink", COMMAND_LINE, of=person.id)
        return self.records.remove(links, person_id=person.id)

    def owners(self, directory: Directory) -> dict[tuple[str, str], str]:
        """As `links`, after the accounts that are recognised by their address."""
        linked = self.links()
        seen = {(each.account.platform, each.account.user): each.match for each in self.seen(directory)}
        return {key: match.id for key, match in seen.items() if match and key not in linked} | linked

    def seen(self, directory: Directory) -> list[Identity]:
        """The colleagues who have written to the bot, as they would be recognised now."""
        linked = self.links()
        found = []
        for row in self.records.find(accounts):
            profile = _PROFILE.validate_python(row.profile)
            match = _match(directory, row.account, profile, linked.get((row.platform, row.account)))
            found.append(
                Identity(Account(row.platform, row.workspace, row.account), profile, directory, match)
            )
        return found


def _match(directory: Directory, account: str, profile: Profile, linked: str | None) -> Person | None:
    """Another company can give its people any address it likes, so an outsider needs an admin's link."""
    if linked:
        return directory.get(linked)
    if profile.outsider:
        return None
    # A CRM that lives on the chat platform knows its people by their accounts, and often by nothing else.
    return directory.recognise(profile.emails, profile.phone) or directory.get(account)
