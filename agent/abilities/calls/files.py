"""The text of a transcript's file."""

from pathlib import Path

from agent.core.errors import InputRefused
from agent.text.files import read_text
from agent.text.office_files import check_document

MAX_BYTES = 10_000_000
MAX_CHARACTERS = 1_000_000  # some twenty hours of talk


def text_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputRefused("There is no such file. Check the path, and name files and not a folder.")
        if path.stat().st_size > MAX_BYTES:
            raise InputRefused(f"It is over {MAX_BYTES // 10**6} MB. Give the transcript, not the recording.")
        text = _word_text(path) if path.suffix.lower() == ".docx" else read_text(path)
    except UnicodeError:
        raise InputRefused("It is not text, or is damaged. Save it as UTF-8 text or as DOCX.") from None
    except OSError as error:
        raise InputRefused(f"It cannot be read ({error.strerror}). Check its permissions.") from error
    if len(text) > MAX_CHARACTERS:
        raise InputRefused(f"It has over {MAX_CHARACTERS:,} characters. Give one call to a file.")
    return text


def _word_text(path: Path) -> str:
    import docx

    try:
        check_document(path)
        return "\n".join(paragraph.text for paragraph in docx.Document(str(path)).paragraphs)
    except Exception as error:  # each layer under python-docx has errors of its own
        raise InputRefused("It is encrypted, damaged or too large. Export it again, or as WebVTT.") from error
