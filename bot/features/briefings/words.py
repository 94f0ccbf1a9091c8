"""The briefings' sentences, beside the core's."""

from functools import partial
from pathlib import Path

from agent.text.language import Sentences
from bot.people import words

sentences = partial(Sentences, Path(__file__).parent, falling_back_on=words.FOLDER)
