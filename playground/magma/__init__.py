"""MAGMA's own scenarios, run unchanged on a stand-in simulator, and the table of MAGMA's names."""
