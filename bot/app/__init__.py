"""Puts the parts together: the list of features, and starting and checking a deployment."""
