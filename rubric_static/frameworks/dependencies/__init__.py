"""Every dependency that a submission declares, whatever its build tool."""
