"""Refusals, questions and notes. They are written before it is known who will read them."""

from collections.abc import Callable, Iterable
from pathlib import Path

from agent.core.errors import InputRefused
from agent.text.language import Language, Sentences


class Message(str):
    """The English text, which carries its Chinese."""

    chinese: str

    @classmethod
    def of(cls, write: Callable[[Language], str]) -> "Message":
        message = cls(write("en"))
        message.chinese = write("zh")
        return message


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

    return lambda key, /, **values: Message.of(lambda language: sentence(language, key, values))


say = messages_in(Path(__file__).parent)


def refused(key: str, /, **values: object) -> InputRefused:
    return InputRefused(say(key, **values))


def either(choices: Iterable[object]) -> Message:
    choices = list(choices)
    words = {"en": " or ", "zh": " 或 "}
    return Message.of(lambda language: words[language].join(in_language(each, language) for each in choices))
