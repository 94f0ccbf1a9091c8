import random

import pytest

from agent.crm.database import Result
from bot.evaluation.rows import has_rows

pytestmark = pytest.mark.quick


def result(rows):
    return Result(tuple(f"c{n}" for n in range(len(rows[0]) if rows else 1)), tuple(map(tuple, rows)), "")


@pytest.mark.parametrize(
    ("given", "gold", "same"),
    [
        ([[2, "x", "b"], [1, "y", "A"]], [["a", 1], ["b", 2]], True),
        ([["a", 2], ["b", 1]], [["a", 1], ["b", 2]], False),
        ([["a"], ["a"], ["b"]], [["a"], ["b"], ["b"]], False),
        ([["a"], ["b"]], [["a"]], False),
        ([[1]], [[1, 1]], False),
        ([[33.3]], [[1 / 3]], True),
        ([[0.33]], [[33.333]], True),
        ([[106.0], [65.3]], [[1.0595], [0.65255]], True),
        ([[33.4]], [[33.333]], False),
        ([[100]], [[1]], False),
        ([[0]], [[0.4]], False),
        ([[1235]], [[1234.56]], True),
        ([[1200]], [[1234]], False),
        ([[None]], [[0]], True),
        ([], [], True),
    ],
)
def test_rows_are_compared_by_value(given, gold, same):
    assert has_rows(result(given), result(gold)) is same


@pytest.mark.parametrize("seed", range(30))
def test_rearranging_keeps_a_match_and_changing_one_cell_breaks_it(seed):
    dice = random.Random(seed)
    gold = [[f"name {n}", dice.randint(2, 5), dice.uniform(10, 900)] for n in range(dice.randint(2, 30))]
    order = dice.sample(range(4), 4)
    given = [[(name, count, round(mean, 1), "extra")[n] for n in order] for name, count, mean in gold]
    assert has_rows(result(given), result(gold), ordered=True)
    assert has_rows(result(given[::-1]), result(gold))
    assert not has_rows(result(given[::-1]), result(gold), ordered=True)
    dice.choice(given)[order.index(dice.choice([1, 2]))] += 1
    assert not has_rows(result(given), result(gold))
