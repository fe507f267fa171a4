"""Many scenarios, each run several times in each arm of an experiment."""
