"""Tests, suites and results, as test formats see them."""
from __future__ import annotations

import json
import os

from lit.BooleanExpression import BooleanExpression

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable


class ResultCode:
    """A kind of result. There is one object for each name, so codes compare with `is`."""

    _instances: dict[str, ResultCode] = {}

    def __new__(cls, name: str, label: str, isFailure: bool) -> ResultCode:
        return cls._instances.setdefault(name, super().__new__(cls))

    def __init__(self, name: str, label: str, isFailure: bool) -> None:
        self.name, self.label, self.isFailure = name, label, isFailure

    def __getnewargs__(self) -> tuple[str, str, bool]:
        return self.name, self.label, self.isFailure

    def __repr__(self) -> str:
        return f"ResultCode{(self.name, self.isFailure)!r}"

    @staticmethod
    def all_codes() -> list[ResultCode]:
        return list(ResultCode._instances.values())

    def describe(self) -> dict[str, object]:
        return {"name": self.name, "label": self.label, "failure": bool(self.isFailure)}


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)
_STANDARD_CODES = len(ResultCode.all_codes())


def added_codes() -> list[ResultCode]:
    return ResultCode.all_codes()[_STANDARD_CODES:]


class MetricValue:
    """A measurement: format() is its text for the console, and todata() its value in JSON."""

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def format(self) -> str:
        return str(self.value)

    def todata(self) -> Any:
        return self.value


class IntMetricValue(MetricValue):
    pass


class RealMetricValue(MetricValue):
    def format(self) -> str:
        return f"{self.value:.4f}"


class JSONMetricValue(MetricValue):
    def __init__(self, value: Any) -> None:
        json.dumps(value)  # raises TypeError now, where the culprit is on the stack
        super().__init__(value)

    def format(self) -> str:
        return json.dumps(self.value, indent=2, sort_keys=True)


def toMetricValue(value: Any) -> MetricValue:
    if isinstance(value, MetricValue):
        return value
    if isinstance(value, int):
        return IntMetricValue(value)
    return RealMetricValue(value) if isinstance(value, float) else JSONMetricValue(value)


class Result:
    def __init__(self, code: ResultCode, output: str = "", elapsed: float | None = None,
                 attempts: int = 1, max_allowed_attempts: int | None = None) -> None:
        self.code = code
        self.output = output
        self.elapsed = elapsed
        self.attempts = attempts
        self.max_allowed_attempts = max_allowed_attempts
        self.start: float | None = None
        self.pid: int | None = None
        self.metrics: dict[str, MetricValue] = {}
        self.microResults: dict[str, Result] = {}

    def addMetric(self, name: str, value: MetricValue) -> None:
        if name in self.metrics:
            raise ValueError(f"result already includes metrics for {name!r}")
        if not isinstance(value, MetricValue):
            raise TypeError(f"unexpected metric value: {value!r}")
        self.metrics[name] = value

    def addMicroResult(self, name: str, microResult: Result) -> None:
        if name in self.microResults:
            raise ValueError(f"Result already includes microResult for {name!r}")
        if not isinstance(microResult, Result):
            raise TypeError(f"unexpected MicroResult value {microResult!r}")
        self.microResults[name] = microResult


class TestSuite:
    def __init__(self, name: str, source_root: str, exec_root: str, config: Any) -> None:
        self.name = name
        self.source_root = source_root
        self.exec_root = exec_root
        self.config = config
        self.test_times: dict[str, float] = {}

    def getSourcePath(self, components: Iterable[str]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: Iterable[str]) -> str:
        return os.path.join(self.exec_root, *components)


def _select(keyword: str, conditions: list[str], features: Iterable[str], truth: bool) -> list[str]:
    """Returns the conditions that have the given truth."""
    try:
        return [condition for condition in conditions
                if BooleanExpression.evaluate(condition, features) == truth]
    except ValueError as error:
        raise ValueError(f"Error in {keyword} list:\n{error}") from None


class Test:
    def __init__(self, suite: TestSuite, path_in_suite: tuple[str, ...], config: Any,
                 file_path: str | None = None, gtest_json_file: str | None = None) -> None:
        self.suite = suite
        self.path_in_suite = path_in_suite
        self.config = config
        self.file_path = file_path
        self.gtest_json_file = gtest_json_file
        self.xfails: list[str] = []
        self.requires: list[str] = []
        self.unsupported: list[str] = []
        self.exclude_xfail = self.xfail_not = self.previous_failure = False
        self.previous_elapsed = 0.0
        self.allowed_retries: int = getattr(config, "test_retry_attempts", None) or 0
        self.result: Result | None = None

    def setResult(self, result: Result) -> None:
        try:
            if self.isExpectedToFail():
                result.code = {PASS: XPASS, FAIL: XFAIL}.get(result.code, result.code)
        except ValueError as error:
            result.code, result.output = UNRESOLVED, str(error)
        self.result = result

    def isFailure(self) -> bool:
        return self.result is not None and self.result.code.isFailure

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {'/'.join(self.path_in_suite)}"

    def getSummaryName(self, printPathRelativeCWD: bool) -> str:
        return os.path.relpath(self.getFilePath()) if printPathRelativeCWD else self.getFullName()

    def getFilePath(self) -> str:
        return self.file_path or self.getSourcePath()

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)

    def isExpectedToFail(self) -> bool:
        return not self.xfail_not and ("*" in self.xfails or bool(
            _select("XFAIL", self.xfails, self.config.available_features, True)))

    def getMissingRequiredFeaturesFromList(self, features: Iterable[str]) -> list[str]:
        return _select("REQUIRES", self.requires, features, False)

    def getMissingRequiredFeatures(self) -> list[str]:
        return self.getMissingRequiredFeaturesFromList(self.config.available_features)

    def getUnsupportedFeatures(self) -> list[str]:
        return _select("UNSUPPORTED", self.unsupported, self.config.available_features, True)

    def isWithinFeatureLimits(self) -> bool:
        """Tells whether the test can run, and could not without config.limit_to_features."""
        limits = set(self.config.limit_to_features)
        others = set(self.config.available_features) - limits
        return not limits or (not self.getMissingRequiredFeatures()
                              and bool(self.getMissingRequiredFeaturesFromList(others)))
