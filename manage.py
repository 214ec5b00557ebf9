#!/usr/bin/env python
"""The `factcheck` command, for a checkout whose environment is already prepared."""

from factcheck.cli import main

if __name__ == "__main__":
    main()
