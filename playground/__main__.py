"""`python -m playground`, for where the `playground` script is not at hand."""

from playground.cli import main

if __name__ == "__main__":
    main()
