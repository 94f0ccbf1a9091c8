"""The HTTP client of the model's loop."""

from typing import TYPE_CHECKING

from agent.model import ModelSettings

if TYPE_CHECKING:
    from agent.providers import ModelClient


def model_client(model: ModelSettings) -> "ModelClient":
    from agent.providers import ModelClient

    return ModelClient()
