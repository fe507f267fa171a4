from rubric_static.integrations.promptfoo import get_assert

__all__ = ["get_assert"]
