"""Slack, over Socket Mode or HTTP. The adapter is `adapters.slack.platform.SlackPlatform`."""
