"""Speed, measured beside baselines in one run. `make bench` runs it; docs/speed.md has results."""
