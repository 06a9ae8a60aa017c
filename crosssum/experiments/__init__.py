"""Many runs of the pipeline."""
