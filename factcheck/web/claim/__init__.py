"""The claim page and the actions on it."""
