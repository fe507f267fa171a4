"""One reader for each form that rubrics are written in."""
