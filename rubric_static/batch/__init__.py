"""Many submissions against one rubric."""
