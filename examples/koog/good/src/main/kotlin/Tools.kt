import ai.koog.agents.core.tools.annotations.LLMDescription
import ai.koog.agents.core.tools.annotations.Tool
import ai.koog.agents.core.tools.reflect.ToolSet

class Counter : ToolSet {
    @Tool
    @LLMDescription("Ask the member a question")
    fun askMember(question: String): String {
        println(question)
        return readln()
    }
}

class Shelf(private val dueDates: Map<String, String>) : ToolSet {
    @Tool
    @LLMDescription("Get the day a loan is due")
    fun getDueDate(loan: String): String = dueDates[loan] ?: "no such loan"
}

class Stamp(private val dueDates: MutableMap<String, String>) : ToolSet {
    @Tool
    @LLMDescription("Extend a loan to a new day")
    fun extendLoan(loan: String, day: String): String {
        dueDates[loan] = day
        return "extended"
    }
}
