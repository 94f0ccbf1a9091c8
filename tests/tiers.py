"""The quick tier: the first and the last case of each test that is marked `quick`.

Cases that need a database server, a browser, the search models or public data are left to the whole suite.
"""

from collections import defaultdict

SERVERS = {"postgres", "mysql", "redis"}
OUTSIDE_FIXTURES = {"browser", "public_data"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the quick tier, unless tests are named")
    parser.addoption("--all", action="store_false", dest="quick", help="undo --quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: belongs to the tier that `./run test` runs")
    config.addinivalue_line("markers", "models: loads the real search models")


def pytest_collection_modifyitems(config, items):
    option = config.option
    if not option.quick or option.file_or_dir or option.keyword or option.markexpr:
        return
    cases = defaultdict(list)
    for item in items:
        if item.get_closest_marker("quick") and not needs_outside_help(item):
            cases[item.parent, item.originalname].append(item)
    kept = {case for each in cases.values() for case in (each[0], each[-1])}
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def needs_outside_help(item):
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    names = {each for each in parameters if isinstance(each, str)}
    return bool(
        SERVERS & names or OUTSIDE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("models")
    )
