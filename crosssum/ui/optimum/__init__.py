"""The Optimum page."""
