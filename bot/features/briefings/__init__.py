"""Briefings in chat: subscribing, delivering, and what people do with one."""
