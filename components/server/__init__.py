"""The callback, the other routes, and the web server in front of them."""
