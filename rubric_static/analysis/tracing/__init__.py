"""Which values an expression can have, on any path and from any call site."""
