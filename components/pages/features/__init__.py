"""The Features page: from a table to a design matrix, and the model that it gives."""
