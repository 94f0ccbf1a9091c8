"""Feishu and Lark, as a company connects them."""
