"""The front end for reports: Markdown, plain text, JSON and YAML."""
