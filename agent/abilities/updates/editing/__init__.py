"""Which fields can be changed, and from what a person types to the value that would be written."""
