"""What a morning briefing and a weekly summary say."""
