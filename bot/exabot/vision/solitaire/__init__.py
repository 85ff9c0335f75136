"""Finding and reading the solitaire table."""
