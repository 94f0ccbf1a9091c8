"""The core's sentences, and the phrases of its commands."""

from functools import partial
from pathlib import Path

from agent.intents.matcher import Matcher
from agent.text.language import Sentences

FOLDER = Path(__file__).with_name("sentences")

sentences = partial(Sentences, FOLDER)
core_commands = Matcher(FOLDER, section="commands")
