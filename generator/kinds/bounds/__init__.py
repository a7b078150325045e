"""The kinds' lower bounds for the prover. They need NumPy, so a kind imports its own only when it is wanted."""
