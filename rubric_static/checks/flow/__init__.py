"""What the kinds about fallbacks, order and dependence share."""
