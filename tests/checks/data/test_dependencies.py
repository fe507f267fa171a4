import pytest

from tests.support import verdict

KTOR = "dependency: {name: 'io.ktor:ktor-client-cio', version: 3.0.0}"
CATALOG = """
[versions]
ktor = "3.0.0"
[libraries]
ktor-cio = { module = "io.ktor:ktor-client-cio", version.ref = "ktor" }
other = "a:b:1"
[bundles]
http = ["ktor-cio"]
"""
POM = """
<properties><ktor.version>3.0.0</ktor.version></properties>
<dependency>
  <groupId>io.ktor</groupId><artifactId>ktor-client-cio-jvm</artifactId>
  <version>${ktor.version}</version>
</dependency>
"""


def kts(text, **more):
    return {"build.gradle.kts": text, **more}


@pytest.mark.parametrize(
    "files",
    [
        kts('implementation(group = "io.ktor", name = "ktor-client-cio", version = "3.0.0")'),
        kts('object V { const val k = "3.0.0" }\nimplementation("io.ktor:ktor-client-cio:${V.k}")'),
        kts('fun ktor(m: String) = "io.ktor:ktor-$m:3.0.0"\nimplementation(ktor("client-cio"))'),
        kts('listOf("core", "cio").forEach { implementation("io.ktor:ktor-client-$it:3.0.0") }'),
        kts('val k: String by project\napi("io.ktor:ktor-client-cio:$k")')
        | {"gradle.properties": "k=3.0.0"},
        kts("implementation(libs.ktor.cio)") | {"gradle/libs.versions.toml": CATALOG},
        kts("implementation(libs.bundles.http)") | {"gradle/libs.versions.toml": CATALOG},
        {
            "build.gradle": "ext { k = '3.0.0' }\ndependencies {\n"
            ' api "io.ktor:ktor-client-cio:${k}"\n}'
        },
        {"build.gradle": "api group: 'io.ktor', name: 'ktor-client-cio', version: '3.0.0'"},
        {"build.gradle": "implementation libs.ktor.cio", "libs.versions.toml": CATALOG},
        {"answer.md": '```\nimplementation("io.ktor:ktor-client-cio:3.0.0")\n```'},
        {"answer.md": "```text\nio.ktor:ktor-client-cio:3.0.0\n```"},
        {"pom.xml": POM},
    ],
)
def test_each_way_to_declare_a_jvm_dependency(files):
    assert verdict(KTOR, files) == "pass"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kts('implementation("io.ktor:ktor-client-cio:2.0.0")'), "fail"),
        (
            kts('// implementation("io.ktor:ktor-client-cio:3.0.0")\nimplementation("a:b:1")'),
            "fail",
        ),
        (kts("implementation(libs.other)") | {"gradle/libs.versions.toml": CATALOG}, "fail"),
        ({"pom.xml": f"<!-- {POM} -->"}, "fail"),
        ({"pom.xml": f"<dependencyManagement>{POM}</dependencyManagement>"}, "fail"),
        (kts("implementation(libs.ktor.cio)"), "undecided"),
        (kts('implementation("io.ktor:ktor-client-cio:$elsewhere")'), "undecided"),
        (kts('dependencies {\n implementation("a:b:1")\n // ...\n}'), "undecided"),
        ({"answer.md": "Add `io.ktor:ktor-client-cio:3.0.0`."}, "undecided"),
    ],
)
def test_what_is_not_a_declaration(files, expected):
    assert verdict(KTOR, files) == expected


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": '[project]\ndependencies = ["httpx[http2]==0.27"]'},
        {"pyproject.toml": "[dependency-groups]\ndev = [\"httpx==0.27 ; os_name == 'nt'\"]"},
        {"pyproject.toml": '[tool.poetry.dependencies]\nhttpx = { version = "0.27" }'},
        {"requirements-dev.txt": "-r base.txt\nHTTPX==0.27  # the client"},
        {"package.json": '{"devDependencies": {"httpx": "0.27"}}'},
    ],
)
def test_python_and_npm_manifests(files):
    assert verdict("dependency: {name: httpx, version: '0.27'}", files) == "pass"


def test_prose_counts_with_its_stance_where_asked():
    named = "dependency: {name: 'a.b:lib', prose: true}"
    assert verdict(named, {"answer.md": "Add `a.b:lib:1.0` to the build."}) == "pass"
    assert verdict(named, {"Main.kt": "// Needs a.b:lib:1.0\nfun main() {}"}) == "undecided"
    assert verdict(named, {"answer.md": "Do not add `a.b:lib:1.0`."}) == "fail"
