"""Whether two texts make the same claim, and where they part."""
