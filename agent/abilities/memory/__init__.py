"""What is kept about a person from one thread to the next."""
