"""Changes to the CRM, as the bot sets them up."""
