"""The chat command that sends a person their sign-in link."""

import asyncio

from adapters.chat.messages import Incoming, Reply
from adapters.chat.platform import Refused
from adapters.web.platform import NAME as WEB
from agent.core.errors import InputRefused
from agent.crm.people import Person
from bot.http.console.words import sentences
from bot.people.audience import reply_place
from bot.people.tokens import LINK_LASTS, Tokens
from bot.turn.request import Visit


async def send_link(visit: Visit, message: Incoming, person: Person) -> None:
    """A second attempt makes a second link and leaves the first valid, so whichever arrived works."""
    say, home, here = sentences(visit.language), visit.desk.home, reply_place(message)
    if here.platform == WEB:  # or a stolen session could outlive its revocation
        raise InputRefused(say("link.not_here"))
    if not home.settings.public_url:
        raise InputRefused(say("link.no_address"))
    try:
        direct = here if here.direct else await visit.courier.platform.direct_place(message.sender)
        link = await asyncio.to_thread(
            Tokens(home.records).link, person, direct.key, home.settings.public_url
        )
        reply = Reply.of(say("link.here", link=link, minutes=LINK_LASTS.seconds // 60))
        await visit.courier.send(visit.address(direct, "link"), reply)
    except Refused:
        if here.direct:
            raise
        raise InputRefused(visit.say("cannot_dm")) from None
    if not here.direct:
        await visit.tell(visit.say("moved"))
