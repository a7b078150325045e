"""What the figures of a constraint puzzle have in common."""
