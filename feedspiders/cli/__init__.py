"""The `feedspiders` command: argument parsing and printing, nothing else."""
