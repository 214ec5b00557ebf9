"""Importing and exporting claims in the browser."""
