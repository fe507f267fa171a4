from langgraph.graph import END, START, StateGraph
from steps import State, draft, review


def verdict(state):
    return "good" if state["approved"] else "redo"


graph = StateGraph(State)
graph.add_node("draft", draft)
graph.add_node("review", review)
graph.add_edge(START, "draft")
graph.add_edge("draft", "review")
graph.add_conditional_edges("review", verdict, {"good": END, "redo": "draft"})
app = graph.compile()
