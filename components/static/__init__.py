"""Pages that need no server, because their replies were computed in advance."""
