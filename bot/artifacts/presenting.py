"""An artifact as a card, a picture or a file."""

from adapters.messages import Part, Text
from agent.artifacts.artifact import Artifact
from agent.language import Language


def artifact_parts(artifact: Artifact, language: Language) -> list[Part]:
    """Blocks while it draws."""
    return [Text(artifact.content)]
