"""This package's sentences."""

from pathlib import Path

from agent.text.language import sentences_beside

FOLDER = Path(__file__).parent
sentences = sentences_beside(__file__)
