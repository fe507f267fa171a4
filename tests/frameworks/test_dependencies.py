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


def gradle(*lines, name="build.gradle.kts"):
    return {name: "dependencies {\n" + "\n".join(lines) + "\n}\n"}


def groovy(*lines):
    return gradle(*lines, name="build.gradle")


def pom(inside, before=""):
    lib = f"<groupId>org.acme</groupId><artifactId>lib</artifactId>{inside}"
    return {"pom.xml": f"{before}<dependencies><dependency>{lib}</dependency></dependencies>"}


def pyproject(text):
    return {"pyproject.toml": text}


def setup(arguments, before=""):
    return {"setup.py": f"from setuptools import setup\n{before}\nsetup(name='x', {arguments})"}


MANAGED = pom("<version>1.0</version>")["pom.xml"]
PLUGIN = """
class Conventions : Plugin<Project> {
    override fun apply(p: Project) { p.dependencies.add("api", "org.acme:lib:1.0") }
}
"""


@pytest.mark.parametrize(
    "files",
    [
        gradle('shadow("org.acme:lib:1.0")'),
        gradle('"integrationImplementation"("org.acme:lib:1.0@jar")'),
        gradle('add("api", "org.acme:lib:1.0!!")'),
        gradle('api("org.acme:lib:2.0") { version { strictly("1.0") } }'),
        gradle('api("org.acme:lib") { version { strictly("[1,2["); prefer("1.0") } }'),
        gradle('if (fast) { api(platform("org.acme:lib:1.0")) }'),
        gradle("acme()")
        | {"x.gradle.kts": 'fun DependencyHandler.acme() = add("api", "a:lib:1.0")'},
        {"buildSrc/Conventions.kt": PLUGIN},
        groovy("shadow 'a:b:2', 'org.acme:lib:1.0:sources@jar'"),
        groovy("add 'api', 'org.acme:lib:1.0'"),
        groovy("api('org.acme:lib:2.0') {", "  version { strictly '1.0' }", "}"),
        groovy("api platform('org.acme:lib:' + v)") | {"gradle.properties": "v=1.0"},
        groovy('api "org.acme:lib:${rootProject.ext.v.lib}"')
        | {"versions.gradle": "ext {\n v = [\n  lib: '1.0',\n  other: [lib: '2']\n ]\n}"},
        groovy("api deps.lib") | {"deps.gradle": "ext.deps = [lib: 'org.acme:lib:1.0']"},
        gradle("api(tools.core)")
        | {
            "gradle/libs.versions.toml": '[libraries]\ncore = "a:b:1"',
            "gradle/tools.versions.toml": '[libraries]\ncore = "org.acme:lib:1.0"',
        },
        pom("<version>${a}</version>", "<properties><a>${b}</a><b>1.0.0</b></properties>"),
        pom(
            "",
            f"<dependencyManagement>{MANAGED}</dependencyManagement>",
        ),
        pyproject('[build-system]\nrequires = ["lib==1.0"]'),
        pyproject('[tool.pdm.dev-dependencies]\nlint = ["Lib==1"]'),
        pyproject('[tool.hatch.envs.docs]\nextra-dependencies = ["lib==1.0.0"]'),
        pyproject('[tool.pixi.pypi-dependencies]\nlib = "==1.0"'),
        pyproject(
            '[project]\ndynamic = ["dependencies"]\n'
            '[tool.setuptools.dynamic]\ndependencies = {file = "deps.txt"}'
        )
        | {"deps.txt": "lib==1.0"},
        {"requirements.txt": "-r pins/all.txt", "pins/all.txt": "lib==1.0 \\\n --hash=sha256:0"},
        {"Pipfile": '[dev-packages]\nLib = {version = "==1.0"}'},
        {"setup.cfg": "[options]\ninstall_requires =\n    rich\n    lib==1.0; os_name == 'nt'\n"},
        setup("install_requires=BASE + ['rich']", "BASE = ['LIB==1.0']"),
        setup("**options", "options = dict(extras_require={'x': ['lib==1.0']})"),
        {"tool.py": '#!/bin/sh\n# /// script\n# dependencies = [\n#  "lib==1.0",\n# ]\n# ///\n'},
        {"package.json": '{"dependencies": {"other": "npm:lib@1.0.4"}}'},
    ],
)
def test_declarations_in_any_configuration_and_tool(files):
    assert verdict("dependency: {name: lib, version: '1.0'}", files) == "pass"


@pytest.mark.parametrize(
    "files",
    [
        gradle('constraints { api("org.acme:lib:1.0") }'),
        gradle('constraints.add("api", "org.acme:lib:1.0")'),
        gradle('api("a:b:1") { exclude(group = "org.acme", module = "lib") }'),
        gradle('api(project(":lib"))', "api(projects.lib)"),
        kts('configurations.all { resolutionStrategy.force("org.acme:lib:1.0") }'),
        groovy("constraints {", "api('org.acme:lib:1.0') { because 'a flaw' }", "}"),
        groovy("api project(':lib')", "api('a:b:1') { exclude module: 'lib' }"),
        {"requirements.txt": "-c pins.txt\nrich\n-e .", "constraints.txt": "lib==1.0"},
        {"requirements.txt": "-c pins.txt\nrich", "pins.txt": "lib==1.0"},
        pyproject('[tool.uv]\nconstraint-dependencies = ["lib>=1"]\n[tool.lib]\nstrict = true'),
        {"package.json": '{"overrides": {"lib": "1.0.0"}, "scripts": {"install": "lib"}}'},
        setup("install_requires=['rich']", "# not lib"),
    ],
)
def test_constraints_and_settings_declare_nothing(files):
    assert verdict("dependency: lib", files) == "fail"


@pytest.mark.parametrize(
    "files",
    [
        gradle("everythingElse()"),
        groovy("api somewhere.else"),
        kts('protobuf { protoc { artifact = "org.acme:lib:1.0" } }'),
        {"build.gradle": "protoc { artifact = 'org.acme:lib:1.0' }"},
        {"pom.xml": "<parent><groupId>a</groupId><artifactId>lib</artifactId></parent>"},
        pyproject('[tool.newer.profile]\nrequires = ["Lib"]'),
        pyproject('[tool.newer]\nuses = ["lib>=1"]'),
        pyproject('[project]\ndynamic = ["dependencies"]'),
        {"requirements.txt": "-r ../base.txt\nrich"},
        {"requirements.txt": "-e git+https://example.org/x.git"},
        {"requirements.txt": "rich", "environment.yml": "dependencies: [LIB]"},
        setup("install_requires=read_them()"),
    ],
)
def test_what_is_not_understood_may_declare_it(files):
    assert verdict("dependency: lib", files) == "undecided"


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        ("ruamel.yaml", {"requirements.txt": "Ruamel_YAML"}, "pass"),
        ("lodash.get", {"package.json": '{"dependencies": {"lodash-get": "1"}}'}, "fail"),
        ("httpx[http2]", {"requirements.txt": "httpx[cli,HTTP2]"}, "pass"),
        ("httpx[http2]", {"requirements.txt": "httpx"}, "fail"),
    ],
)
def test_names_follow_their_ecosystem(name, files, expected):
    assert verdict({"dependency": name}, files) == expected


@pytest.mark.parametrize(
    ("files", "passing", "open_"),
    [
        (gradle('api("a:lib:1")'), "runtime", ""),
        (gradle('androidTestImplementation("a:lib:1")'), "dev test", ""),
        (kts('commonTest.dependencies { implementation("a:lib:1") }'), "dev test", ""),
        (groovy("classpath 'a:lib:1'"), "build", ""),
        (groovy("shadow 'a:lib:1'"), "", "runtime optional dev test build"),
        (pom("<scope>test</scope>"), "dev test", ""),
        (pyproject('[project.optional-dependencies]\ntests = ["lib"]'), "optional dev test", ""),
        ({"requirements.txt": "lib", "requirements-dev.txt": "-r requirements.txt"}, "runtime", ""),
        ({"requirements-dev.txt": "lib"}, "dev", "test"),
        ({"package.json": '{"devDependencies": {"lib": "1"}}'}, "dev", "test"),
    ],
)
def test_scopes(files, passing, open_):
    for scope in ("runtime", "optional", "dev", "test", "build"):
        expected = "pass" if scope in passing else "undecided" if scope in open_ else "fail"
        assert verdict({"dependency": {"name": "lib", "scope": scope}}, files) == expected, scope
