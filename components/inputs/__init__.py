"""The settings that choose data and a model, which every page shares."""
