"""What fitting costs: operations, seconds, and what a batch size buys."""
