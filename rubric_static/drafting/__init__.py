"""Has a model write a check file, and keeps what stands up to testing."""
