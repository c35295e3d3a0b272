"""Side by side: kept fits as small plots on shared axes, for Descent and Overfitting."""
