"""Which Chinese belongs to which English, in three stages: sentences, words and phrases."""
