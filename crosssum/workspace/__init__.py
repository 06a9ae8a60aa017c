"""Opening, correcting, saving and sharing a cluster with its settings."""
