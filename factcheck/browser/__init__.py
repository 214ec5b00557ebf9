"""Form fields and view helpers that the pages and the admin share."""
