"""An organisation's documents: read, cut into passages, searched and cited."""
