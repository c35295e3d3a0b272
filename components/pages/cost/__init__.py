"""The Cost page: what each way of fitting costs, and what a batch size buys."""
