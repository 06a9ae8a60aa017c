"""The Length page."""
