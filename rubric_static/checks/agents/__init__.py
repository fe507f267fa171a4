"""What the kinds about workflows, phases and tools share."""
