"""The maths and the data. Nothing here imports dash or plotly."""
