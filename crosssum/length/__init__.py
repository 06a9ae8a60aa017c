"""How long a summary should be (Ma and Nakagawa 2013)."""
