"""Its former place. Import it from `rubric_static.answers.elisions`."""

from rubric_static.answers.elisions import stands_for_code

__all__ = ["stands_for_code"]
