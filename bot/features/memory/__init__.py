"""Long-term memory, as the bot sets it up."""
