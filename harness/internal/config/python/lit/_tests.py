"""Serves mlirtest's requests about tests: those of a Python format, and those to update."""
from __future__ import annotations

import copy
import json
import queue
import threading
from types import SimpleNamespace
from typing import Any

from lit import Test, _channel, _errors, _host

# mlirtest names a test by its index here.
_tests: list[Test.Test] = []
_suites: dict[int, Test.TestSuite] = {}
# The answers on their way to each running test, by the id of its request.
_answers: dict[int, queue.SimpleQueue[Any]] = {}


def _suite(handle: int, sourceRoot: str, execRoot: str) -> Test.TestSuite:
    config = _host.configs[handle]
    return _suites.setdefault(handle, Test.TestSuite(config.name, sourceRoot, execRoot, config))


def _components(path: str) -> tuple[str, ...]:
    return tuple(path.split("/")) if path else ()


def list_tests(suite: dict[str, Any], config: int, path: str, directory: bool) -> list[Any]:
    local = _host.configs[config]
    where = _suite(**suite), _components(path)
    if directory:
        found = local.test_format.getTestsInDirectory(*where, _host.lit_config, local)
    elif local.standalone_tests:
        found = [Test.Test(*where, local)]
    else:
        found = local.test_format.getTestsForPath(*where, _host.lit_config, local)
    first = len(_tests)
    _tests.extend(found)
    return [{"handle": handle, "path": "/".join(test.path_in_suite), "file": test.file_path}
            for handle, test in enumerate(_tests[first:], first)]


def group(suite: dict[str, Any], config: int, path: str) -> str:
    local = _host.configs[config]
    return str(local.parallelism_group(Test.Test(_suite(**suite), _components(path), local)) or "")


def update(suite: dict[str, Any], config: int, path: str, failure: dict[str, Any],
           commands: list[str]) -> dict[str, str]:
    """Offers a failed command to the suite's test updaters, until one of them says what it did."""
    test = Test.Test(_suite(**suite), _components(path), _host.configs[config])
    command = SimpleNamespace(args=failure.pop("args"))
    result = SimpleNamespace(command=command, timeoutReached=False, outputFiles=[], **failure)
    try:
        updaters: list[Any] = _host.lit_config.test_updaters
        outcomes = (updater(result, test, commands) for updater in updaters)
        return {"outcome": str(next(filter(None, outcomes), ""))}
    except Exception as error:
        return {"exception": _errors.format_exception(error)}


def _describe_metric(name: str, metric: Test.MetricValue) -> dict[str, Any]:
    # JSON has no NaN or infinities, so they cross as text.
    value = json.loads(json.dumps(metric.todata()), parse_constant=str)
    return {"name": name, "text": metric.format(), "value": value}


def _describe(result: Test.Result) -> dict[str, Any]:
    return {
        "code": result.code.describe(),
        "output": str(result.output or ""),
        "attempts": result.attempts,
        "maxAttempts": result.max_allowed_attempts,
        "elapsed": int((result.elapsed or 0) * 1e9),
        "metrics": [_describe_metric(*item) for item in sorted(result.metrics.items())],
        "micro": {name: _describe(micro) for name, micro in result.microResults.items()},
    }


def _execute(request: int, test: int, timeout: int) -> None:
    _channel.converse(request, _answers[request].get)
    try:
        # lit gives each test to another process, so formats feel free to change what they get.
        own = copy.copy(_tests[test])
        own.config = copy.deepcopy(own.config)
        own.xfails, own.requires, own.unsupported = (
            list(own.xfails), list(own.requires), list(own.unsupported))
        lit_config = copy.copy(_host.lit_config)
        lit_config.maxIndividualTestTime = timeout
        result = own.config.test_format.execute(own, lit_config)
        if isinstance(result, tuple):
            result = Test.Result(*result)
        if not isinstance(result, Test.Result):
            raise TypeError(f"execute() returned {result!r}, not a lit.Test.Result")
        own.setResult(result)
        described = _describe(result)
        if result.code is Test.UNSUPPORTED:
            described["missing"] = own.getMissingRequiredFeatures()
    except BaseException as error:
        output = f"Exception during script execution:\n{_errors.format_exception(error)}\n"
        described = _describe(Test.Result(Test.UNRESOLVED, output))
    del _answers[request]
    _channel.send(id=request, value=described)


def handle(request: dict[str, Any]) -> None:
    call, number = request["call"], request["id"]
    if call == "answer":
        _answers[number].put(request)
    elif call == "execute":
        _answers[number] = queue.SimpleQueue()
        threading.Thread(target=_execute, args=(number,), kwargs=request["value"],
                         daemon=True).start()
    else:
        serve: Any = {"list_tests": list_tests, "group": group, "update": update}[call]
        _channel.send(id=number, value=serve(**request["value"]))
