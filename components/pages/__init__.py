"""A folder for each page. catalogue.py lists them."""
