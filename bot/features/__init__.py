"""One folder for each feature, with its record, settings, commands, buttons and words."""
