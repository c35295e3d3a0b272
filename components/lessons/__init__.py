"""Lessons: reading their files, checking them, and showing their steps in the drawer."""
