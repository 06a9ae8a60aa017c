"""English sentences to Chinese ones."""
