"""What the kinds about text and reports share."""
