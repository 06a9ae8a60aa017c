"""Scores for a finished summary."""
