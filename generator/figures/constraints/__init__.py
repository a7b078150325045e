"""The figures of a constraint puzzle. Each takes the place of the figure of its name, and shares what it can."""
