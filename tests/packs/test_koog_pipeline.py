"""The pack on one good pipeline, rewritten in other idioms and spoiled in one place at a time."""

import re

import pytest

from tests.support import ROOT, result, verdict

GOOD = ROOT / "examples" / "koog" / "good"
PROJECT = {file.name: file.read_text() for file in sorted(GOOD.rglob("*.kt*"))}
SETS, GRANTS, HANDOFFS, PHASES, LOOP, MODELS, GRADLE = CHECKS = (
    "tool-sets-by-access",
    "phase-grants",
    "described-handoffs",
    "typed-phases",
    "verify-and-repair-loop",
    "model-per-phase",
    "gradle-dependencies",
)
LISTENING = "counter.asTools() + shelf.asTools()"
ON_SUCCESS = "onCondition { it.successful }"
ON_FAILURE = "onCondition { !it.successful }"
BACK_EDGE = "redo then review"
HEAR = "subgraphWithTask<String, Wish>(listening, llmModel = OpenAIModels.Chat.GPT5Mini)"
GET = 'fun getDueDate(loan: String): String = dueDates[loan] ?: "no such loan"'


def edited(*replacements, extra=""):
    files = dict(PROJECT)
    for old, new in replacements:
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files | ({"Extra.kt": extra} if extra else {})


def verdicts(files):
    return {name: verdict({"use": f"koog-pipeline/{name}"}, files) for name in CHECKS}


def not_passed(files):
    return {name: found for name, found in verdicts(files).items() if found != "pass"}


@pytest.mark.parametrize(
    "files",
    [
        edited(),
        edited((LISTENING, "listOf(counter, shelf).flatMap(ToolSet::asTools)")),
        edited((LISTENING, "buildList { addAll(counter.asTools()); addAll(shelf.asTools()) }")),
        edited((LISTENING, "ToolRegistry { tools(counter); tools(shelf) }.tools")),
        edited((LISTENING, "ToolRegistry.builder().tools(counter).tools(shelf).build().tools")),
        edited((LISTENING, 'listOf(counter.getTool("askMember"), shelf::getDueDate.asTool())')),
        edited((LISTENING, f"ToolSelectionStrategy.Tools(({LISTENING}).map {{ it.descriptor }})")),
        edited(
            (LISTENING, f'({LISTENING} + stamp.asTools()).filter {{ it.name != "extendLoan" }}')
        ),
        edited(
            (LISTENING, "counter + shelf"),
            extra="operator fun ToolSet.plus(other: ToolSet) = asTools() + other.asTools()",
        ),
        edited(
            (LISTENING, "only(counter, shelf)"),
            extra="fun only(vararg sets: ToolSet) = sets.flatMap { it.asTools() }",
        ),
        edited(
            (HEAR, "phase<String, Wish>(listening, OpenAIModels.Chat.GPT5Mini)"),
            extra="inline fun <reified I, reified O> Builder.phase(t: List<Tool>, m: LLModel, "
            "task: (I) -> String) = subgraphWithTask<I, O>(tools = t, llmModel = m) { task(it) }",
        ),
        edited(
            ("OpenAIModels.Chat.O3", "Tier.DEEP.model"),
            extra="enum class Tier(val model: LLModel) { DEEP(OpenAIModels.Chat.O3) }",
        ),
        edited(
            ("OpenAIModels.Chat.O3", "modelFor(Tier.DEEP)"),
            extra="enum class Tier { FAST, DEEP }\nfun modelFor(tier: Tier) = when (tier) {\n"
            "Tier.FAST -> OpenAIModels.Chat.GPT5Nano\nTier.DEEP -> OpenAIModels.Chat.O3\n}",
        ),
        edited(
            (", llmModel = OpenAIModels.Chat.GPT4o", ""),
            extra="val agent = AIAgent(llmModel = OpenAIModels.Chat.GPT4o)",
        ),
        edited(
            (", llmModel = OpenAIModels.Chat.GPT4o", ""),
            extra="val agent = AIAgent(executor, OpenAIModels.Chat.GPT4o, flow)",
        ),
        edited(
            (", llmModel = OpenAIModels.Chat.GPT4o", ""),
            extra="val agent = AIAgent.builder().llmModel(OpenAIModels.Chat.GPT4o).build()",
        ),
        edited(("Verification<Change>", "Verification"), ('"Is the', 'done: Change -> "Is the')),
        edited((ON_SUCCESS, "onCondition { it.successful.also(::println) }")),
        edited((ON_FAILURE, "")),
        edited((ON_FAILURE, "onCondition { verdict -> verdict.successful == false }")),
        edited((ON_FAILURE, "onCondition { !it.successful && attempts++ < 3 }")),
        edited(("it.feedback.orEmpty()", 'it.feedback ?: "no reason given"')),
        edited((BACK_EDGE, "val log by node<Change, Change> { it }\n redo then log then review")),
        edited(
            ("agent.subgraphWithTask", "agent.subgraphWithTask as step"),
            ("by subgraphWithTask", "by step"),
        ),
        edited(("@property:", "@")),
        edited((BACK_EDGE, "val back = redo forwardTo review\nedge(back)")),
        edited(
            (
                "OpenAIModels.Chat.O3",
                "Use(1, OpenAIModels.Chat.GPT4o).copy(model = OpenAIModels.Chat.O3).model",
            ),
            extra="data class Use(val tries: Int, val model: LLModel)",
        ),
        edited((LISTENING, f"mutableListOf<Tool>().apply {{ addAll({LISTENING}) }}")),
        edited(("it.feedback.orEmpty()", '"Objection: ${it.feedback.orEmpty()}"')),
        edited(
            ("extend then review", "extend then trim then review"),
            ("val redo", "val trim by nodeLLMCompressHistory<Change>()\nval redo"),
        ),
        edited(("fun askMember", "fun getMemberResponse")),
        edited(extra="val d = desk(container.get(), shelfFromElsewhere, inject())"),
        edited((ON_SUCCESS, "onCondition { it.successful || attempts > 3 }")),
        edited(
            (f"redo {ON_FAILURE}", f"count {ON_FAILURE})\nedge(count forwardTo redo"),
            ("val redo", "val count by node<Verdict, Verdict> { attempts++; it }\nval redo"),
        ),
        edited(
            (
                "val review by",
                "val review by subgraph<Change, CriticResult<Change>> {\nval critic by",
            ),
            ("val redo", "nodeStart then critic then nodeFinish\n}\nval redo"),
        ),
        edited(
            ('("desk")', f'("desk", ToolSelectionStrategy.Tools({LISTENING}))'),
            ("Wish>(listening, ", "Wish>("),
        ),
        edited(
            (GET, "fun getDueDate(loan: String): String { auditLog.add(loan); return find(loan) }"),
            ("class Shelf", "val auditLog = mutableListOf<String>()\nclass Shelf"),
        ),
        edited((GET, f'{GET}\n@Tool @LLMDescription("Recent fines") fun chargeSheet() = db.all()')),
        edited(
            ("OpenAIModels.Chat.GPT5Mini", "GoogleModels.Gemini2_5FlashLite"),
            ("dependencies {", 'dependencies {\n api("ai.koog:koog-agents-additions:1")'),
        ),
        PROJECT
        | {"src/test/Fake.kt": "class F : ToolSet {\n@Tool fun ask()\n@Tool fun refund()\n}"},
    ],
)
def test_other_idioms_pass_everything(files):
    assert not_passed(files) == {}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (edited(("Wish>(listening", "Wish>(listening + stamp.asTools()")), {GRANTS: "partial"}),
        (edited(("Wish>(listening, ", "Wish>(")), {GRANTS: "partial"}),
        (edited((BACK_EDGE, f"// {BACK_EDGE}")), {LOOP: "partial"}),
        (edited((BACK_EDGE, f'val note = "{BACK_EDGE}"')), {LOOP: "partial"}),
        (edited((BACK_EDGE, "redo forwardTo review")), {LOOP: "partial"}),
        (edited((BACK_EDGE, f"redo then nodeFinish\n{BACK_EDGE}")), {LOOP: "partial"}),
        (edited((ON_SUCCESS, "")), {LOOP: "partial"}),
        (edited((ON_SUCCESS, "onCondition { it.successful && false }")), {LOOP: "partial"}),
        (edited(('@property:LLMDescription("The new due day")', "")), {HANDOFFS: "partial"}),
        (edited(('@LLMDescription("What was changed")', "")), {HANDOFFS: "partial"}),
        (edited(("<Wish, Change>", "<Change, Change>")), {PHASES: "partial"}),
        (edited(("GPT5Mini", "GPT4o"), ("O3", "GPT4o")), {MODELS: "fail"}),
        (edited(("O3", "GPT5Nano")), {MODELS: "partial"}),
        (edited(('implementation("ai.koog', '// implementation("ai.koog')), {GRADLE: "fail"}),
        (
            edited(("dependencies {", 'dependencies {\n api("ai.koog:agents-ext:1")')),
            {GRADLE: "partial"},
        ),
        (
            edited((GET, f"{GET}\n @Tool fun cancelLoan(loan: String) = books.cancel(loan)")),
            {SETS: "partial", GRANTS: "undecided"},
        ),
    ],
)
def test_one_flaw_costs_its_own_criterion(files, expected):
    assert not_passed(files) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (edited((LISTENING, f"{LISTENING} + plugins.load()")), [GRANTS]),
        (edited((LISTENING, f"if (trusted) stamp.asTools() else {LISTENING}")), [GRANTS]),
        (
            edited(
                (
                    LISTENING,
                    f"({LISTENING}).toMutableList()\n val all = listening\n all += stamp.asTools()",
                )
            ),
            [GRANTS],
        ),
        (edited((GET, "fun getDueDate(loan: String) { dueDates[loan] = today }")), [SETS, GRANTS]),
        (edited((ON_SUCCESS, "onCondition { approves(it) }"), (ON_FAILURE, "")), [LOOP]),
        (edited((BACK_EDGE, f"if (retries) {BACK_EDGE}")), [LOOP]),
        (edited((BACK_EDGE, "// ... the remaining edges")), [LOOP]),
        (edited(("it.feedback.orEmpty()", "it.feedback")), [LOOP]),
        (edited(("OpenAIModels.Chat.O3", "settings.reviewer")), [MODELS]),
        (edited(("O3", "Unreleased")), [MODELS]),
        (
            edited(
                ("fun askMember", "fun getDetails"),
                ("Ask the member a question", "More details"),
                ("readln()", "relay.exchange()"),
            ),
            [SETS, GRANTS],
        ),
        (
            edited(("Shelf", "ReadTools"), (GET, f"{GET}\n@Tool fun creditCards() = db.cards()")),
            [SETS, GRANTS],
        ),
        (
            edited((GET, "fun getCase(id: String) = db.findCase(id) ?: db.createCase(id)")),
            [SETS, GRANTS],
        ),
        (
            edited((HEAR + " {", "subgraphWithTask<String, Wish> {\ntools = listening\n")),
            [GRANTS, MODELS],
        ),
        (edited(("@property:", "@field:")), [HANDOFFS]),
        (edited(("<Wish, Change>", "<Wish>")), [HANDOFFS, PHASES]),
        (
            edited(
                ("review forwardTo nodeFinish", "review forwardTo tell"),
                ("val redo", "val tell by subgraphWithTask<Change, String>(none) { it }\nval redo"),
                (BACK_EDGE, f"{BACK_EDGE}\ntell then nodeFinish"),
            ),
            [LOOP],
        ),
        (edited(('val koog = "1.0.0"', "val koog: String by project")), [GRADLE]),
    ],
)
def test_what_cannot_be_told_is_left_open(files, expected):
    assert not_passed(files) == dict.fromkeys(expected, "undecided")


def test_a_tool_set_is_not_judged_by_its_class_name():
    swapped = edited(("Shelf", "WriteTools"), ("Stamp", "ReadTools"))
    assert verdicts(swapped)[SETS] == "pass"
    unknown = edited(
        ("Shelf", "ReadTools"),
        (GET, "fun zap(loan: String) = books.zap(loan)"),
        ("Get the day a loan is due", "Zap it"),
    )
    assert verdicts(unknown)[SETS] == "undecided"


def test_parameters_are_traced_to_the_call_in_another_file():
    loose = (
        "counter: Counter, shelf: Shelf, stamp: Stamp",
        "counter: ToolSet, shelf: ToolSet, stamp: ToolSet",
    )
    right = edited(loose, extra="val d = desk(Counter(), stamp = Stamp(m), shelf = Shelf(m))")
    swapped = edited(loose, extra="val d = desk(Counter(), Stamp(m), Shelf(m))")
    found = [result({"use": f"koog-pipeline/{GRANTS}"}, f) for f in (right, swapped, edited(loose))]
    assert [(one.low, one.high) for one in found] == [(12, 12), (0, 6), (0, 12)]


def test_where_every_phase_can_write_the_other_grants_earn_nothing_for_certain():
    files = edited((LISTENING, f"{LISTENING} + stamp.asTools()"))
    found = result({"use": f"koog-pipeline/{GRANTS}"}, files)
    assert (found.low, found.high) == (0, 6)


def renamed(files):
    names = re.compile(r"\b(listening|working|hear|extend|review|redo)\b")
    return {
        name: names.sub(lambda found: f"n{found[0][::-1]}", text) for name, text in files.items()
    }


def commented(files):
    remark = "\n// redo then review, with stamp.asTools() and @LLMDescription\n"
    return {name: text.replace("\n", remark) for name, text in files.items()}


def split_and_reversed(files):
    header, *declarations = re.split(r"\n\n(?=\S)", files["Desk.kt"])
    pieces = {f"Part{9 - n}.kt": f"{header}\n\n{text}" for n, text in enumerate(declarations)}
    return {name: text for name, text in files.items() if name != "Desk.kt"} | pieces


def as_chat_answer(files):
    return {"answer.md": "\n".join(f"```kotlin\n{text}\n```\n" for text in files.values())}


@pytest.mark.parametrize("rewrite", [renamed, commented, split_and_reversed, as_chat_answer])
@pytest.mark.parametrize(
    "files", [edited(), edited((BACK_EDGE, ""), ("O3", "GPT4o"), ("GPT5Mini", "GPT4o"))]
)
def test_harmless_rewrites_change_no_verdict(rewrite, files):
    assert verdicts(rewrite(files)) == verdicts(files)


def test_a_diff_of_the_build_script_leaves_the_code_decided():
    code = {name: text for name, text in PROJECT.items() if name.endswith(".kt")}
    diff = '```diff\n dependencies {\n+    implementation("ai.koog:koog-agents:1.0.0")\n }\n```\n'
    assert not_passed({"answer.md": as_chat_answer(code)["answer.md"] + diff}) == {
        GRADLE: "undecided"
    }


def test_a_question_worded_as_a_lookup_is_not_failed():
    asking = (
        ("fun askMember(question", "fun getDetails(topic"),
        ("Ask the member a question", "Get details"),
    )
    files = edited(*asking, ("println(question)", ""), ("readln()", "relay.exchange(topic)"))
    assert not_passed(files) == {SETS: "undecided", GRANTS: "undecided"}


def test_a_loop_that_the_start_never_reaches_is_left_open():
    assert verdicts(edited(("extend then review", "extend then nodeFinish")))[LOOP] == "undecided"


def test_keeping_only_the_talk_apart_is_left_open():
    tools = """
    class Chat : ToolSet { @Tool fun askUser(question: String) = readln() }
    class Account : ToolSet {
        @Tool fun getBalance() = 1
        @Tool fun listCards() = 1
        @Tool fun refundPayment() = db.refund()
    }
    """
    assert verdicts({"Tools.kt": tools})[SETS] == "undecided"


def test_loose_edges_join_the_only_strategy():
    answer = as_chat_answer(edited((BACK_EDGE, "")))
    answer["answer.md"] += f"\nAnd to close the loop:\n\n```kotlin\n{BACK_EDGE}\n```\n"
    assert verdicts(answer)[LOOP] == "pass"


def test_a_block_shown_as_a_mistake_is_not_the_solution():
    mistake = as_chat_answer(edited((LISTENING, "stamp.asTools()")))["answer.md"]
    wrong_first = mistake.replace("```kotlin", "Don't do this:\n```kotlin")
    assert not_passed({"answer.md": wrong_first + as_chat_answer(PROJECT)["answer.md"]}) == {}


def test_nested_subgraphs_join_the_workflow():
    files = {
        "Flow.kt": """
        val flow = strategy<String, String>("flow") {
            val inner by subgraph<String, String> {
                val review by subgraphWithVerification<String>(emptyList()) { it }
                nodeStart then review then nodeFinish
            }
            nodeStart then inner then nodeFinish
        }
        """
    }
    found = result("path: {from: {kind: verify}, to: finish}", files)
    assert [item.message for item in found.evidence] == [
        "the node `review` leads to `inner (end)`",
        "the node `inner (end)` leads to the finish",
    ]


@pytest.mark.parametrize("left_out", ["...", "TODO()", "// ... parse the reply"])
def test_an_elision_in_a_node_or_a_tool_hides_no_phase(left_out):
    files = {
        "Flow.kt": f"""
        class Desk : ToolSet {{
            @Tool fun getLoan(): String {{
                {left_out}
            }}
        }}
        val flow = strategy<String, String>("flow") {{
            val ask by nodeLLMRequest()
            val act by node<String, String> {{
                {left_out}
            }}
            nodeStart then ask then act then nodeFinish
        }}
        val agent = AIAgent(llmModel = OpenAIModels.Chat.GPT4o, strategy = flow)
        """
    }
    found = verdicts(files)
    assert {found[name] for name in (GRANTS, HANDOFFS, PHASES, LOOP, MODELS)} == {"fail"}


@pytest.mark.parametrize("name", [SETS, GRANTS, HANDOFFS, PHASES, LOOP, MODELS])
def test_an_agent_in_java_is_not_failed_for_lacking_the_kotlin_dsl(name):
    files = {
        "build.gradle.kts": PROJECT["build.gradle.kts"],
        "Desk.java": """
            class Loans implements ToolSet { @Tool String getDueDate(String loan) { return ""; } }
            class Desk { Object agent = AIAgent.builder().llmModel(OpenAIModels.Chat.O3).build(); }
        """,
    }
    assert verdict({"use": f"koog-pipeline/{name}"}, files) == "undecided"
