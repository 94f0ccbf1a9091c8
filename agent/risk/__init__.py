"""Who is at risk, how the pipeline moved, and how the quarter will end. See docs/use/briefings.md."""
