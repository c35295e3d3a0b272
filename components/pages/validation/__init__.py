"""The Validation page: choosing a model without the test set."""
