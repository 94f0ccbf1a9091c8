"""Feishu and Lark. The SDK takes seconds to load, so import `platform` only when it is configured."""
