"""Checking each figure in the model's prose against the rows that it was given."""
