"""The interface: the shell, what the pages share, and a folder for each page."""
