from tests.agent.loop.conftest import agent  # noqa: F401
