"""Linear models of several features: from terms to a design matrix, and its fit."""
