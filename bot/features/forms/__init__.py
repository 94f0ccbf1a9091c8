"""The Edit button, and the form that it opens."""
