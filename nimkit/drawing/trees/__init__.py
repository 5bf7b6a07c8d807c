"""Game trees: their layout, and the values or the search drawn on them."""
