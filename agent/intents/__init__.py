"""The one matcher for everything that is understood with no model."""
