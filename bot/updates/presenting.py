"""A proposed change as a card."""

from adapters.messages import Part
from agent.language import Language
from agent.updates.proposal import Proposal


def proposal_parts(proposal: Proposal, language: Language) -> list[Part]:
    return []
