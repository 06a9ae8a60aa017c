"""English and Chinese: sentences, words, stop words and deletion rules."""
