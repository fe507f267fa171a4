"""One command a file. Each file is named after its command, and defines `command`."""
