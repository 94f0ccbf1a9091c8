"""The knowledge base, as the bot sets it up."""
