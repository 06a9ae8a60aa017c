"""Which Chinese belongs to which English: sentences, words and phrases."""
