"""How much input is accepted."""

MOST_DOCUMENTS = 200
MOST_SENTENCES = 10_000
MOST_CLUSTERS = 200
