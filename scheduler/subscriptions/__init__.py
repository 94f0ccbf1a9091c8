"""Who gets which briefing, where and when."""
