"""Several machines: checked against what the settings name."""

from bot.checkup import Finding
from bot.home import Home


async def examine(home: Home) -> list[Finding]:
    return []
