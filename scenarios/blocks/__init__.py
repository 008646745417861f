"""Toy blocks of several shapes, and towers to build with them."""
