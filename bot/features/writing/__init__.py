"""Reports and scripts, as the bot sets them up."""
