"""What every page is made of: settings in, a view out. See docs/architecture.md."""
