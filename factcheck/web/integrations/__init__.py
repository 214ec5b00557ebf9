"""Pages for those who connect other programs, and the pages that the public may read."""
