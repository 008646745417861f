"""What authors subclass and declare. `playground` re-exports it flat."""
