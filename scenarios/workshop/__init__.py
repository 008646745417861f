"""Gears in a closed drawer, and a gauge that tells which are cracked."""
