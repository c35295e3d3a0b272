"""Tables, scripts and notebooks to download."""
