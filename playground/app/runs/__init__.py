"""The Runs page, with its evaluations."""
