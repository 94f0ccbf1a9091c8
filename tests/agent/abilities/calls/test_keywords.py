import pytest

from agent.abilities.calls.search import keywords_of


@pytest.mark.parametrize(
    ("query", "line", "found"),
    [
        ("pricing", "Your prices went up", "prices"),
        ("price", "Pricing is the issue", "Pricing"),
        ("policy", "Two policies apply", "policies"),
        ("ship", "It shipped on Monday", "shipped"),
        ("discount", "Ten percent off would do", "percent off"),
        ("renewal", "我们想renew一下", "renew"),
        ("预算", "今年没有经费", "经费"),
        ("cost", "We buy at Costco", None),
        ("x200", "The X2000 is louder", None),
    ],
)
def test_a_keyword_is_found_in_any_of_its_forms_and_in_no_other_word(query, line, found):
    [keyword] = keywords_of(query)
    assert ((match := keyword.find(line)) and match[0]) == found
