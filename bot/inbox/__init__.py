"""Events from arrival to the end of their handling, and the record of what was sent."""
