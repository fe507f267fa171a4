"""What the calls of LangGraph's `StateGraph` mean."""
