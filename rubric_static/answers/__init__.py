"""What was handed in: fences, patches, edit blocks and notebooks become source files."""
