"""Running MAGMA's own scenarios, and the table of MAGMA's names."""
