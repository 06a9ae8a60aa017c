"""The Compare page, and what Tune shares with it."""
