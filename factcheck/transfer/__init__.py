"""Readers and writers of the files that claims travel in. Nothing here touches the database."""
