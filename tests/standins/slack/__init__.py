"""A Slack workspace on loopback, which the real SDK talks to over HTTP and WebSocket."""

from tests.standins.slack.standin import SlackStandIn

__all__ = ["SlackStandIn"]
