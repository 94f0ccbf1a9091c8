"""Voice notes and photos, as the bot sets them up."""
