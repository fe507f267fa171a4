import ai.koog.agents.core.dsl.builder.forwardTo
import ai.koog.agents.core.dsl.builder.strategy
import ai.koog.agents.core.tools.annotations.LLMDescription
import ai.koog.agents.ext.agent.subgraphWithTask
import ai.koog.agents.ext.agent.subgraphWithVerification
import ai.koog.prompt.executor.clients.openai.OpenAIModels
import kotlinx.serialization.Serializable

@Serializable
@LLMDescription("What the member wants")
data class Wish(@property:LLMDescription("The loan's number") val loan: String)

@Serializable
@LLMDescription("What was changed")
data class Change(@property:LLMDescription("The new due day") val day: String)

fun desk(counter: Counter, shelf: Shelf, stamp: Stamp) = strategy<String, Change>("desk") {
    val listening = counter.asTools() + shelf.asTools()
    val working = shelf.asTools() + stamp.asTools()

    val hear by subgraphWithTask<String, Wish>(listening, llmModel = OpenAIModels.Chat.GPT5Mini) {
        "Find out what the member wants: $it"
    }
    val extend by subgraphWithTask<Wish, Change>(working, llmModel = OpenAIModels.Chat.GPT4o) {
        "Extend loan ${it.loan}"
    }
    val review by subgraphWithVerification<Change>(listening, llmModel = OpenAIModels.Chat.O3) {
        "Is the member content with ${it.day}?"
    }
    val redo by subgraphWithTask<String, Change>(working, llmModel = OpenAIModels.Chat.GPT4o) {
        "Try again: $it"
    }

    nodeStart then hear then extend then review
    edge(review forwardTo nodeFinish onCondition { it.successful } transformed { it.input })
    edge(review forwardTo redo onCondition { !it.successful } transformed { it.feedback.orEmpty() })
    redo then review
}
