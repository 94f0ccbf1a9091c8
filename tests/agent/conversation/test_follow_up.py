import pytest
from pydantic import TypeAdapter

from agent.conversation.events import Answer

ANSWER = TypeAdapter(Answer)
REQUEST = {"question": "at_risk", "named": [], "period": None, "count": None, "audience": None}


@pytest.mark.parametrize(
    "follow_up",
    [
        {},
        {"scope": "0123abcd", "request": REQUEST, "chart": True},  # as the first release wrote it
        {"owners": None, "request": REQUEST, "rows": [[["customer", "id", "c1"]], []], "why": True},
        {"orders": ["o1"], "customer": "c1"},
        {"memories": []},
    ],
)
def test_a_stored_follow_up_opens_whole_and_is_stored_again_as_it_was(follow_up):
    answer = ANSWER.validate_python({"text": "Two.", "answered_by": "saved question", "follow_up": follow_up})
    assert answer.follow_up == follow_up
    assert ANSWER.dump_python(answer, mode="json")["follow_up"] == follow_up
