"""Measuring whether answers are right, and learning from those that were not."""
