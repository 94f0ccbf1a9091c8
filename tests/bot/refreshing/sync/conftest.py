import pytest

from adapters.crms import wire
from tests.syncing import CRMS, Site


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(wire, "_pause", lambda state: 0)


@pytest.fixture(params=CRMS)
def crm_name(request):
    return request.param


@pytest.fixture
def site(crm_name, tmp_path):
    with Site(crm_name, tmp_path) as site:
        yield site.seed()
