"""`backup`, `restore` and `prune`."""


def backup() -> None:
    pass


def restore() -> None:
    pass


def prune() -> None:
    pass
