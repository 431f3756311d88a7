"""The shipped models' runtimes and weights, and the folders in which trained models are kept."""
