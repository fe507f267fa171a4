"""A front end made of queries alone. A language's own rules may then replace any part of it."""
