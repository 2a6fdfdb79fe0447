"""The steps of running a ShTest, for formats that change or rearrange them.

mlirtest parses, substitutes and runs. What is here gives those steps lit's signatures.
"""
from __future__ import annotations

import os
import re
from typing import Any, Callable, Iterable, Iterator, Sequence

from lit import Test, _channel, _host
from lit.BooleanExpression import BooleanExpression

kIsWindows = os.name == "nt"
kDevNull = "/dev/null"
# A command of a script starts with a note of where it came from.
kPdbgRegex = r"%dbg\(([^)'\"]*)\)((?:.|\n)*)"


class ScriptFatal(Exception):
    """A script that cannot be run at all."""


def buildPdbgCommand(msg: str, cmd: str) -> str:
    return f"%dbg({msg}) {cmd}"


def _command(line: str) -> dict[str, Any]:
    """Turns a line of a script into one of mlirtest's directives."""
    noted = re.fullmatch(kPdbgRegex, line)
    number = noted and re.search(r"at line (\d+)", noted[1])
    return {"Keyword": "RUN:", "Line": int(number[1]) if number else 0,
            "Text": (noted[2] if noted else line).strip()}


def _line(command: dict[str, Any]) -> str:
    if not command["Line"]:
        return str(command["Text"])
    return buildPdbgCommand(f"RUN: at line {command['Line']}", command["Text"])


class ParserKind:
    TAG, COMMAND, LIST, SPACE_LIST, BOOLEAN_EXPR, INTEGER, CUSTOM = range(7)


class IntegratedTestKeywordParser:
    """Collects the values of a keyword that a format adds to RUN: and its kin."""

    def __init__(self, keyword: str, kind: int,
                 parser: Callable[[int, str, Any], Any] | None = None,
                 initial_value: Any = None) -> None:
        endings = {ParserKind.TAG: ".", ParserKind.CUSTOM: ":."}.get(kind, ":")
        if not keyword.endswith(tuple(endings)):
            raise ValueError(f"Keyword '{keyword}' must end in one of '{endings}'")
        if (parser is None) == (kind == ParserKind.CUSTOM):
            raise ValueError("a custom parser goes with ParserKind.CUSTOM, and only with it")
        self.keyword, self.kind, self.value = keyword, kind, initial_value
        self.parser = parser or self._parse
        self.parsed_lines: list[tuple[int, str]] = []

    def _parse(self, number: int, line: str, value: Any) -> Any:
        if self.kind == ParserKind.TAG:
            return not line.strip() or value
        items = [] if value is None else value
        if self.kind in (ParserKind.COMMAND, ParserKind.BOOLEAN_EXPR):
            if items and items[-1].endswith("\\"):
                line = items.pop()[:-1] + line
            elif self.kind == ParserKind.COMMAND:
                line = buildPdbgCommand(f"{self.keyword} at line {number}", line)
        if self.kind == ParserKind.COMMAND:
            items.append(line.rstrip())
        elif self.kind == ParserKind.INTEGER:
            items.append(int(line))
        elif self.kind == ParserKind.SPACE_LIST:
            items.extend(line.split())
        elif self.kind == ParserKind.LIST:
            items.extend(map(str.strip, line.split(",")))
        else:
            for item in filter(None, map(str.strip, line.split(","))):
                if item != "*" and not item.endswith("\\"):
                    BooleanExpression.evaluate(item, [])  # for its syntax errors
                items.append(item)
        return items

    def parseLine(self, line_number: int, line: str) -> None:
        self.parsed_lines.append((line_number, line))
        try:
            self.value = self.parser(line_number, line, self.value)
        except ValueError as error:
            raise ValueError(
                f"{error}\nin {self.keyword} directive on test line {line_number}") from None

    def getValue(self) -> Any:
        return self.value


def parseIntegratedTestScriptCommands(source_path: str,
                                      keywords: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Yields the number, the keyword and the rest of each line that has one of the keywords."""
    directive = re.compile(f"({'|'.join(map(re.escape, keywords))})(.*)")
    with open(source_path, encoding="utf-8", errors="replace", newline="\n") as file:
        for number, line in enumerate(file, 1):
            found = directive.search(line)
            if found:
                yield number, found[1], found[2].rstrip("\r")


def _refusal(test: Test.Test) -> Test.Result | None:
    """Returns the result of a test whose conditions keep it from running."""
    for reason, features in (
            ("requires the following unavailable features", test.getMissingRequiredFeatures()),
            ("does not support the following features and/or targets",
             test.getUnsupportedFeatures())):
        if features:
            return Test.Result(Test.UNSUPPORTED, f"Test {reason}: {', '.join(features)}")
    return None


def parseIntegratedTestScript(test: Test.Test,
                              additional_parsers: Sequence[IntegratedTestKeywordParser] = (),
                              require_script: bool = True) -> list[Any] | Test.Result:
    """Returns a test's script, or its result if it is not to run. Its conditions go into test."""
    parsers = {parser.keyword: parser for parser in additional_parsers}
    try:
        parsed = _channel.ask("parse", file=test.getSourcePath(), required=require_script)
        for number, keyword, line in parseIntegratedTestScriptCommands(
                test.getSourcePath(), parsers) if parsers else ():
            if not 0 < parsed["EndLine"] < number:
                parsers[keyword].parseLine(number, line)
    except ValueError as error:
        return Test.Result(Test.UNRESOLVED, str(error))
    for conditions, name in ((test.xfails, "XFail"), (test.requires, "Requires"),
                             (test.unsupported, "Unsupported")):
        conditions.extend(directive["Text"] for directive in parsed[name] or ())
    if parsed["HasRetries"]:
        test.allowed_retries = parsed["Retries"]
    refusal = _refusal(test)
    if not refusal and not test.isWithinFeatureLimits():
        refusal = Test.Result(Test.UNSUPPORTED, "Test does not require any of the features "
                              "specified in limit_to_features: "
                              + ", ".join(sorted(test.config.limit_to_features)))
    # DEFINE and REDEFINE stay as mlirtest gave them, for applySubstitutions.
    return refusal or [_line(step) if step["Keyword"] == "RUN:" else step
                       for step in parsed["Steps"] or ()]


def getTempPaths(test: Test.Test) -> tuple[str, str]:
    directory, name = os.path.split(test.getExecPath())
    return os.path.join(directory, "Output"), os.path.join(directory, "Output", name)


def getDefaultSubstitutions(test: Test.Test, tmpDir: str, tmpBase: str,
                            normalize_slashes: bool = False) -> list[tuple[str, str]]:
    """Returns the suite's substitutions, then the built-in ones with their values for test."""
    names = ["%{pathsep}", "%basename_t", "%{s:basename}", "%{t:stem}", "%{fs-src-root}",
             "%{fs-tmp-root}", "%{fs-sep}", "%/et"]
    names += [form.replace("?", letter) for letter in "sSptT" for form in (
        "%?", "%/?", "%{?:real}", "%{/?:real}", "%{/?:regex_replacement}", "%:?")]
    values = _channel.ask("expand", steps=list(map(_command, names)), source=test.getSourcePath(),
                          tempBase=tmpBase, forwardSlashes=normalize_slashes)
    return [*test.config.substitutions, *zip(names, (value["Text"] for value in values))]


def applySubstitutions(script: Iterable[Any], substitutions: Iterable[tuple[str, Any]],
                       conditions: dict[str, bool] | None = None,
                       recursion_limit: int | None = None) -> list[str]:
    commands = _channel.ask(
        "expand", steps=[_command(step) if isinstance(step, str) else step for step in script],
        substitutions=_host.describe_substitutions(substitutions), recursionLimit=recursion_limit,
        features=[name for name, holds in (conditions or {}).items() if holds])
    return list(map(_line, commands))


def _run_shell(test: Test.Test, litConfig: Any, commands: Iterable[str], cwd: str,
               external: dict[str, str] | None) -> tuple[str, str, int, str | None]:
    timeout = litConfig.maxIndividualTestTime
    try:
        ran = _channel.ask("shell", commands=list(map(_command, commands)), timeout=timeout,
                           dir=os.path.abspath(cwd), environment=test.config.environment,
                           pipefail=bool(test.config.pipefail), external=external)
    except ValueError as error:
        raise ScriptFatal(str(error)) from None
    return (ran["Stdout"], ran["Stderr"], ran["Status"],
            f"Reached timeout of {timeout} seconds" if ran["TimedOut"] else None)


def executeScriptInternal(test: Test.Test, litConfig: Any, tmpBase: str, commands: Iterable[str],
                          cwd: str, debug: bool = True) -> tuple[str, str, int, str | None]:
    """Returns the commands' output, errors and status, and a message if they ran out of time."""
    return _run_shell(test, litConfig, commands, cwd, None)


def executeScript(test: Test.Test, litConfig: Any, tmpBase: str, commands: Iterable[str],
                  cwd: str) -> tuple[str, str, int, str | None]:
    return _run_shell(test, litConfig, commands, cwd, {"scriptPath": tmpBase + ".script"})


def _run_test(test: Test.Test, test_format: Any, commands: list[Any] | None) -> Test.Result:
    config = dict(_host.describe(test.config), format=_host.describe_format(test_format),
                  retries=test.allowed_retries)
    # A subclass of Test may put its file anywhere, so name the roots that give its paths.
    path = "/".join(test.path_in_suite)
    source, run = test.getSourcePath(), test.getExecPath()
    source_root, exec_root = test.suite.source_root, test.suite.exec_root
    if source != test.suite.getSourcePath(test.path_in_suite):
        (source_root, path), exec_root = os.path.split(source), os.path.dirname(run)
    ran = _channel.ask("script", config=config, sourceRoot=source_root, execRoot=exec_root,
                       path=path, commands=commands)
    code = Test.ResultCode(ran["Code"]["Name"], ran["Code"]["Label"], ran["Code"]["Failure"])
    if code in (Test.XFAIL, Test.XPASS):  # a format sees the outcome before XFAIL applies
        test.xfails.append("*")
        code = Test.FAIL if code is Test.XFAIL else Test.PASS
    return Test.Result(code, ran["Output"], attempts=ran["Attempts"] or 1,
                       max_allowed_attempts=ran["MaxAttempts"] or None)


def _runShTest(test: Test.Test, litConfig: Any, useExternalSh: bool, script: Iterable[str],
               tmpBase: str) -> Test.Result:
    from lit.formats import ShTest
    commands = list(map(_command, script))
    failures = ""
    for attempt in range(test.allowed_retries + 1):
        result = _run_test(test, ShTest(useExternalSh), commands)
        if result.code is not Test.FAIL or attempt == test.allowed_retries:
            break
        failures += f"\nAttempt {attempt + 1} failed:\n{result.output}"
    result.output += failures
    if attempt and result.code is Test.PASS:
        result.code = Test.FLAKYPASS
    result.attempts, result.max_allowed_attempts = attempt + 1, test.allowed_retries + 1
    return result


def executeShTest(test: Test.Test, litConfig: Any, useExternalSh: bool,
                  extra_substitutions: Iterable[tuple[str, str]] = (),
                  preamble_commands: Iterable[str] = ()) -> Test.Result:
    from lit.formats import ShTest
    return _refusal(test) or _run_test(
        test, ShTest(useExternalSh, extra_substitutions, preamble_commands), None)
