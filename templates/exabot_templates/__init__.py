"""The pictures that the readers match against."""
