import pytest

pytest_plugins = ["pytester"]
pytestmark = pytest.mark.quick

SUITE = """
import pytest

@pytest.mark.quick
@pytest.mark.parametrize("case", ["first", "middle", "last", "postgres"])
def test_marked(case): ...

def test_unmarked(): ...
"""


@pytest.mark.parametrize(
    ("arguments", "passed"),
    [((), 2), (("test_suite.py",), 5), (("-k", "marked"), 5), (("--all",), 5)],
)
def test_the_quick_tier_gives_way_to_tests_that_are_named(pytester, arguments, passed):
    pytester.makepyfile(test_suite=SUITE)
    done = pytester.runpytest("-p", "tests.tiers", "-p", "no:asyncio", "--quick", *arguments)
    done.assert_outcomes(passed=passed, deselected=5 - passed)
