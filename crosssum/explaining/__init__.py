"""One run of the pipeline, taken apart to show why it went as it did."""
