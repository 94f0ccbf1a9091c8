"""A question, its answer and its thread, and the points at which an ability may join them."""
