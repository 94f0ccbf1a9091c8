"""A Feishu or Lark Base that a team uses as its CRM, reached with the bot's own app."""

from adapters.crms.feishu_base.connector import FeishuBase

__all__ = ["FeishuBase"]
