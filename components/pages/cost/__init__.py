"""The Cost page: what each way of fitting costs, and how the batch size changes that."""
