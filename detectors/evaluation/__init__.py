"""Data set readers, metrics and the measurements of both detectors."""
