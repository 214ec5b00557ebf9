"""Bytes in, text out. Callers use `sandbox`; the parsers are imported only by its child process."""
