"""A stand-in for the vendor's toolkit, so that a project's own scripts run."""
