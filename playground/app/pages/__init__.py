"""Pages. Each module has a function `page`."""
