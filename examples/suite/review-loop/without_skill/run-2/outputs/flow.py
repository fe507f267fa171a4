from langgraph.graph import END, START, StateGraph


def draft(state):
    return {"reply": state["model"].invoke(state["question"])}


def review(state):
    return {"approved": len(state["reply"]) < 500}


def verdict(state):
    return "good" if state["approved"] else "redo"


graph = StateGraph(dict)
graph.add_node("draft", draft)
graph.add_node("review", review)
graph.add_edge(START, "draft")
graph.add_edge("draft", "review")
graph.add_conditional_edges("review", verdict, {"good": END, "redo": "draft"})
app = graph.compile()
