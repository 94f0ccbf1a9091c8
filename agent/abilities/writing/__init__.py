"""What can be written from the records alone: reports, and a plain follow-up."""

from pathlib import Path

from agent.text.language import sentences_beside

FOLDER = Path(__file__).parent
sentences = sentences_beside(__file__)
