"""One person's DM with the bot, on a terminal."""

import secrets
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from rich.console import Console
from rich.live import Live

from adapters.chat.messages import Account, Attachment, Button, Click, File, Incoming, NotMade, Place, Reply
from adapters.chat.platform import Delivery, Platform, Posted, Profile, Receiver, Refused, Traits
from adapters.terminal.screen import draw, words


class TerminalPlatform(Platform):
    name = "terminal"
    traits = Traits(redraws=False, one_tap_buttons=False, reaches_later=False)

    def __init__(
        self, user: str, profile: Profile, console: Console, files: Path, clock: Callable[[], datetime]
    ) -> None:
        self._account = Account(self.name, "local", user)
        self._place = Place(self.name, "local", user, direct=True)
        self._profile = profile
        self._console = console
        self._files = files
        self._clock = clock
        self._buttons: list[Button] = []
        self._growing: Live | None = None

    async def type(self, line: str) -> None:
        """`/2` presses the second button on the screen; anything else is a message."""
        event_id = secrets.token_hex(8)
        pressed = {f"/{number}": button for number, button in enumerate(self._buttons, 1)}
        if button := pressed.get(line.strip()):
            await self._receive(Click(event_id, self._place, self._account, button.action, button.value))
        else:
            await self._receive(Incoming(event_id, self._place, self._account, line, self._clock(), True))

    async def workspace(self) -> str:
        return self._place.workspace

    async def start(self, receive: Receiver) -> None:
        self._receive = receive

    async def stop(self) -> None:
        if self._growing:
            self._growing.stop()
            self._growing = None

    async def profile(self, account: Account) -> Profile:
        return self._profile

    async def direct_place(self, account: Account) -> Place:
        return self._place

    async def post(self, delivery: Delivery, page: Reply) -> Posted:
        self._print(page)
        return Posted(delivery.id, delivery.place)

    async def open(self, delivery: Delivery, page: Reply) -> Posted | None:
        if not self._console.is_terminal:
            return None
        self._growing = Live(draw(page), console=self._console, transient=True)
        self._growing.start(refresh=True)
        return Posted(delivery.id, delivery.place)

    async def edit(self, posted: Posted, page: Reply) -> Posted | None:
        if self._growing:
            self._growing.update(draw(page))
        return posted

    async def finish(self, posted: Posted, page: Reply) -> None:
        await self.stop()
        self._print(page)

    async def find(self, delivery: Delivery) -> Posted | None:
        return None

    async def download(self, attachment: Attachment, target: Path, limit: int) -> None:
        raise Refused("A terminal has no attachments. Use `salescoach import`.")

    def _print(self, page: Reply) -> None:
        buttons: list[Button] = []

        def label(button: Button) -> str:
            buttons.append(button)
            return f"/{len(buttons)} {button.label}"

        self._console.print(draw(page, label))
        self._buttons = buttons or self._buttons
        for path in save_files(page, self._files):
            self._console.print(words(str(path), "underline"), soft_wrap=True)
        self._console.print()


def save_files(reply: Reply, folder: Path) -> list[Path]:
    """Standard error is told of any that could not be saved."""
    paths = []
    for file in (part for part in reply.parts if isinstance(part, File)):
        path = folder / secrets.token_hex(4) / Path(file.name).name
        try:
            content = file.made().content
            path.parent.mkdir(parents=True)
            path.write_bytes(content)
        except (NotMade, OSError) as error:
            Console(stderr=True).print(words(file.apology(error).text))
        else:
            paths.append(path)
    return paths
