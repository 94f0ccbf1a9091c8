import pytest

from tests.servers import dialect, new_database, server_for  # noqa: F401


@pytest.fixture(params=["postgres", "mysql"])
def server_dialect(request):
    return request.param
