"""One person's session: typed lines, requests and interruptions. The page and the terminal share it."""
