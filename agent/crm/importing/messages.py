"""Refusals, questions and notes. They are written before it is known who will read them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from agent.text.language import Language, Sentences


class Message(str):
    """The English text, which carries its Chinese."""

    chinese: str


def in_language(text: object, language: Language) -> str:
    """Of a message, or of an error that was raised with one. Any other text is as it is."""
    if isinstance(text, Exception) and text.args:
        text = text.args[0]
    return text.chinese if language == "zh" and isinstance(text, Message) else str(text)


def messages_in(folder: Path) -> Callable[..., Message]:
    """As `Sentences`, in both languages at once. A value may be a message itself."""

    def sentence(language: Language, key: str, values: dict[str, object]) -> str:
        texts = {name: value for name, value in values.items() if isinstance(value, Message | Exception)}
        translated = {name: in_language(value, language) for name, value in texts.items()}
        return Sentences(folder, language)(key, **values | translated)

    def say(key: str, /, **values: object) -> Message:
        return _both(sentence("en", key, values), sentence("zh", key, values))

    return say


say = messages_in(Path(__file__).parent)


def either(choices: Iterable[object]) -> Message:
    choices = list(choices)
    english, chinese = ([in_language(each, language) for each in choices] for language in ("en", "zh"))
    return _both(" or ".join(english), " 或 ".join(chinese))


def _both(english: str, chinese: str) -> Message:
    message = Message(english)
    message.chinese = chinese
    return message
