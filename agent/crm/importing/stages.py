"""What the name of a stage says about a deal, in the languages that CRMs come in."""

import re
from functools import lru_cache

from agent.crm.importing.vocabulary import fold, meaning, squash, stems


@lru_cache(maxsize=1 << 12)
def stage_meaning(word: str) -> str | None:
    """`open`, `won`, `lost` or `deleted`; `unclear` if it has closed, and `doubtful` if it may have.

    Looks past numbering and remarks: "6. Closed Won (100%)", "Closed Lost - Price", "赢单（已回款）".
    """
    bare = re.sub(r"^[\W\d_]+|[\W\d_]+$", "", fold(word))
    head = re.split(r"\s*[(:/]|\s-\s|(?<=[^\x00-\x7f])-", bare)[0]
    outcome = stems("closed_and").sub("", bare)  # of "Abgeschlossen und gewonnen"
    if said := meaning("status", bare) or next(
        (each for each in ("won", "lost") if f"closed{each}" in squash(bare)), None
    ):
        return said
    for part in (outcome, head):
        if (said := meaning("status", part)) not in (None, "open"):
            return said
    return next((each for each in ("unclear", "doubtful", "open") if stems(each).search(bare)), None)
