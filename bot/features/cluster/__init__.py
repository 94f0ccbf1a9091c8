"""Several machines, as the bot sets them up."""
