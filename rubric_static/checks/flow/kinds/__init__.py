"""One kind a file, named after it, so that it is imported only when used."""
