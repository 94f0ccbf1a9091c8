"""The chat command that sends a person their sign-in link."""

import asyncio

from adapters.chat.messages import Incoming, Reply
from adapters.chat.platform import Refused
from agent.core.errors import InputRefused
from agent.crm.people import Person
from bot.http.console.words import sentences
from bot.people.audience import reply_place
from bot.people.tokens import LINK_LASTS, Tokens
from bot.turn.request import Request


async def send_link(public_url: str | None, request: Request, message: Incoming, person: Person) -> None:
    """A second attempt makes a second link and leaves the first valid, so whichever arrived works."""
    say, here = sentences(request.language), reply_place(message)
    if request.platform.traits.signs_in_by_token:  # or a stolen session could outlive its revocation
        raise InputRefused(say("link.not_here"))
    if not public_url:
        raise InputRefused(say("link.no_address"))
    try:
        direct = here if here.direct else await request.platform.direct_place(message.sender)
        link = await asyncio.to_thread(Tokens(request.records).link, person, direct.key, public_url)
        reply = Reply.of(say("link.here", link=link, minutes=LINK_LASTS.seconds // 60))
        await request.courier.send(request.address(direct, "link"), reply)
    except Refused:
        if here.direct:
            raise
        raise InputRefused(request.say("cannot_dm")) from None
    if not here.direct:
        await request.tell(request.say("moved"))
