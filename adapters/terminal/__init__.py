"""A chat in the terminal, on the same protocol as Slack and Feishu."""
