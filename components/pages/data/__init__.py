"""The Data page: bringing a file, seeing how it was read, and correcting that."""
