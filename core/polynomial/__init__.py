"""Polynomial fits, and how their error depends on the degree, the sample and a penalty."""

from .fits import PolynomialFits, fit_polynomials

__all__ = ["PolynomialFits", "fit_polynomials"]
