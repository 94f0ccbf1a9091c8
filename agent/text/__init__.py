"""Language, words, numbers and dates as people write them."""
