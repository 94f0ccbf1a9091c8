"""After the sale: looking up an order, and whether it can be returned."""
