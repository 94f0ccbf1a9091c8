"""The knowledge base: the settings."""

from pydantic import BaseModel


class KnowledgeSettings(BaseModel):
    pass
