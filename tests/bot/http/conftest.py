from tests.web import site  # noqa: F401
