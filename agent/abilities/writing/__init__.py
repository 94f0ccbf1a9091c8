"""What can be written from the records alone: reports, and a plain follow-up."""
