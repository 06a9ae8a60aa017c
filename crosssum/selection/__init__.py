"""Choosing the phrases. Read objective.py, greedy.py, compression.py and ilp.py first."""
