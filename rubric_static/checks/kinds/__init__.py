"""One kind of check a file. A file is named after its kind, so it is imported only when used."""
