"""Changes that are asked for in words, and understood with no model."""
