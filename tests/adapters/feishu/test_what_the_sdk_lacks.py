"""Why `connection.py` imports the SDK's undocumented `Frame`. Once this fails, weigh its client again."""

import inspect


def test_the_sdks_client_cannot_be_stopped_or_given_a_proxy():
    from lark_oapi import ws

    assert [name for name in vars(ws.Client) if not name.startswith("_")] == ["start"]
    assert not [name for name in inspect.signature(ws.Client).parameters if "proxy" in name]
