"""The pictures that are too long for their kind's own file."""
