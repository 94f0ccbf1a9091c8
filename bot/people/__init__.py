"""Who is writing, who will read the answer, and how much they may ask."""
