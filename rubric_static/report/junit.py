"""JUnit XML, for a CI system's test view: one test case a criterion."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rubric_static.report import wording
from rubric_static.report.model import Report
from rubric_static.report.wording import printable

_MARKS = {"fail": "failure", "partial": "failure", "undecided": "skipped"}


def render(report: Report, name: str) -> str:
    marks = [_MARKS.get(result.verdict) for result in report.criteria]
    counts = {
        "tests": str(len(marks)),
        "failures": str(marks.count("failure")),
        "errors": "0",
        "skipped": str(marks.count("skipped")),
    }
    root = Element("testsuites", {"name": "rubric-static", **counts})
    suite = SubElement(root, "testsuite", {"name": printable(name), **counts})
    for result, mark in zip(report.criteria, marks, strict=True):
        case = SubElement(suite, "testcase", name=printable(result.name), classname=printable(name))
        message = printable(f"{wording.points(result)}: {result.reason}")
        places = [printable(f"{wording.place(item)} {item.message}") for item in result.evidence]
        detail = SubElement(case, mark, message=message) if mark else SubElement(case, "system-out")
        detail.text = "\n".join([message, *places])
    if report.diagnostics:
        notes = (printable(wording.note(diagnostic)) for diagnostic in report.diagnostics)
        SubElement(suite, "system-err").text = "\n".join(notes)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
