"""What events say about people and rooms. One process hears it, and every process has caches that need it."""

from collections.abc import Awaitable, Callable, Sequence

Item = tuple[str, str]  # its kind, and what it is about

# Kinds that a platform says only in events, and that cannot be looked up after a restart.
LASTING = ("dm", "tenant")


class News:
    def __init__(self, **learners: Callable[[str], None]) -> None:
        """`learners` take in each kind of item."""
        self.publish: Callable[[Sequence[Item]], Awaitable[None]] | None = None
        self._learners = learners
        self._unpublished: list[Item] = []

    def hear(self, kind: str, subject: str) -> None:
        self._learners[kind](subject)

    def tell(self, kind: str, subject: str) -> None:
        self.hear(kind, subject)
        if self.publish:
            self._unpublished.append((kind, subject))

    async def pass_on(self) -> None:
        """Before the event is acknowledged."""
        items, self._unpublished = self._unpublished, []
        try:
            if items and self.publish:
                await self.publish(items)
        except BaseException:
            self._unpublished[:0] = items
            raise
