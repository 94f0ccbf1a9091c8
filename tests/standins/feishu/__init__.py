"""Feishu on loopback. Its rules come from Feishu's documentation, never from the adapter's constants."""

from tests.standins.feishu.standin import FeishuStandIn

__all__ = ["FeishuStandIn"]
