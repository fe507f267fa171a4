"""What the calls of a library mean, as facts and workflow graphs."""
