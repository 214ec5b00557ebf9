"""Installs, starts and supervises the services that `factcheck up` needs."""
