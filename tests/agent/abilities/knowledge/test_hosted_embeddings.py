"""Adding a document can sit out a rate limit. A search, which someone waits for, cannot."""

import pytest

from agent.abilities.knowledge.models import Endpoint, ModelDown


@pytest.mark.parametrize(
    ("reason", "as_query", "expected"),
    [("slow down", False, [1, 4, 15]), ("slow down", True, []), ("insufficient_quota", False, [])],
)
def test_only_a_limit_that_will_pass_is_waited_out(endpoint, monkeypatch, reason, as_query, expected):
    monkeypatch.setattr("time.sleep", (pauses := []).append)
    endpoint.fault = (429, reason)
    with pytest.raises(ModelDown, match="first: HTTP 429"):
        Endpoint("first", endpoint.embedding["SALESCOACH_EMBEDDING_URL"]).embed(["car"], as_query=as_query)
    assert (pauses, len(endpoint.requests)) == (expected, len(expected) + 1)
