"""The Overfitting page: complexity, variance, more data and regularisation."""
