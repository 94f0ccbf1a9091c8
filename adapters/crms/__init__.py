"""Companies' CRMs: their fields, their changed rows, and writes to them."""
