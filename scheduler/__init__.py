"""Work that runs by the clock rather than on a message."""
