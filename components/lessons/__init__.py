"""What helps an instructor: lessons, links for a room, and exports."""
