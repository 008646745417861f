"""A coffee counter, where drinks are made to order, step by step."""
