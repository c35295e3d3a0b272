"""Figures, marks and axes that several pages share."""
