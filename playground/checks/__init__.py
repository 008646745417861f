"""The scenario checker and batch evaluation."""
