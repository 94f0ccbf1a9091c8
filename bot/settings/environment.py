"""The variables that settings are read from: the environment, and `.env` files."""

import os
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values

from agent.core.errors import InputRefused

Variables = dict[str, str | None]

# HTTP clients read these from the environment themselves.
_NETWORK = {"HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE"}


def deployment_variables() -> Variables:
    """The environment wins over `.env` in the working folder."""
    if os.environ.pop("SALESCOACH_RAW_ENV", None):
        _read_environment_as_a_file()
    written, given = read_file(Path(".env")), {name.upper() for name in os.environ}
    for name, value in written.items():
        if value and name.upper() in _NETWORK - given:
            os.environ[name] = value
    if authorities := os.environ.get("SSL_CERT_FILE"):
        os.environ.setdefault("REQUESTS_CA_BUNDLE", authorities)  # Feishu's SDK reads only this name
    return {**written, **os.environ}


def read_file(path: Path) -> Variables:
    try:
        return dotenv_values(path, encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError as error:
        raise InputRefused(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def _read_environment_as_a_file() -> None:
    """To leave a `$` alone, Compose must pass `.env` on raw, and so with its quotes and comments."""
    for name, raw in os.environ.items():
        if (
            value := dotenv_values(stream=StringIO(f"VALUE={raw}"), interpolate=False).get("VALUE")
        ) is not None:
            os.environ[name] = value
