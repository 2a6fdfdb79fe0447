"""Serves mlirtest's requests to load configurations."""
from __future__ import annotations

import atexit
import os
import sys

from lit import _channel, discovery
from lit.LitConfig import LitConfig
from lit.TestingConfig import SubstituteCaptures, TestingConfig, loaded_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

# mlirtest names a configuration by its index here.
configs: list[TestingConfig] = []
lit_config = LitConfig("mlirtest")  # until start brings the options


def describe_pattern(pattern: Any) -> str:
    """Returns a regular expression's text, with the flags of a compiled one written inline."""
    if not hasattr(pattern, "pattern"):
        return str(pattern)
    import re
    flags = {"a": re.A, "i": re.I, "m": re.M, "s": re.S, "x": re.X}
    letters = "".join(letter for letter, flag in flags.items() if pattern.flags & flag)
    return f"(?{letters}){pattern.pattern}" if letters else str(pattern.pattern)


def describe_substitutions(pairs: Any) -> list[dict[str, Any]]:
    return [{"pattern": describe_pattern(pattern), "replacement": str(text),
             "captures": isinstance(text, SubstituteCaptures)} for pattern, text in pairs]


def describe_format(test_format: Any) -> dict[str, Any]:
    if test_format is None:
        return {"kind": "none"}
    homes = {getattr(getattr(test_format, method, None), "__module__", None)
             for method in ("execute", "getTestsInDirectory", "getTestsForPath")}
    if homes == {"lit.formats.shtest", "lit.formats.base"}:
        return {"kind": "sh", "external": bool(test_format.execute_external),
                "substitutions": describe_substitutions(test_format.extra_substitutions),
                "preamble": list(test_format.preamble_commands)}
    if homes == {"lit.formats.googletest", "lit.formats.base"}:
        return {"kind": "googletest", "googletest": test_format.describe()}
    return {"kind": "python"}


def describe(config: TestingConfig) -> dict[str, Any]:
    """Returns what mlirtest needs to know about a configuration."""
    group = config.parallelism_group
    return {
        "name": config.name,
        "format": describe_format(config.test_format),
        "suffixes": sorted(map(str, config.suffixes)),
        "excludes": sorted(map(str, config.excludes)),
        "unsupported": bool(config.unsupported),
        "standalone": bool(config.standalone_tests),
        "features": sorted(set(map(str, config.available_features))),
        "limitToFeatures": sorted(map(str, config.limit_to_features)),
        "environment": {str(name): str(value) for name, value in config.environment.items()},
        "substitutions": describe_substitutions(config.substitutions),
        "recursionLimit": config.recursiveExpansionLimit,
        "pipefail": bool(config.pipefail),
        "retries": int(getattr(config, "test_retry_attempts", None) or 0),
        "group": "" if group is None or callable(group) else str(group),
        "groupByTest": callable(group),
    }


def publish(config: TestingConfig, file: str) -> dict[str, Any]:
    configs.append(config)
    try:
        return dict(describe(config), handle=len(configs) - 1)
    except (TypeError, ValueError, AttributeError) as error:
        lit_config.fatal(f"config file {file!r} left a setting of the wrong type: {error}")


def start(environment: dict[str, str], options: dict[str, Any]) -> None:
    global lit_config
    lit_config = LitConfig(**options)
    lit_config.default_environment = environment
    script = lit_config.params.get("config_map")
    if isinstance(script, str):  # a build's llvm-lit, which defines the map before it runs lit
        import runpy
        defined = runpy.run_path(script)
        lit_config.params = {**defined.get("builtin_parameters", {}), **lit_config.params,
                             "config_map": defined["config_map"]}


def canonical(path: str) -> str:
    """Resolves links, except on Windows, where that would lose mapped drives."""
    return os.path.abspath(path) if os.name == "nt" else os.path.realpath(path)


def load_suite(file: str) -> dict[str, Any]:
    directory = os.path.dirname(file)
    config, file = discovery.load_suite_config(file, lit_config)
    return dict(publish(config, file),
                sourceRoot=canonical(config.test_source_root or directory),
                execRoot=canonical(config.test_exec_root or directory))


def load_local(file: str, parent: int) -> dict[str, Any]:
    return publish(discovery.load_local_config(file, configs[parent], lit_config), file)


def resolved(argument: str, suite: str, path: str) -> None:
    discovery.trace_input(argument, suite, path, lit_config)


def imported_files() -> list[str]:
    """Returns the files of the modules that are loaded, apart from the standard library's."""
    standard = os.path.dirname(os.__file__) + os.sep
    modules = list(sys.modules.values())
    files = [getattr(module, "__dict__", {}).get("__file__") for module in modules]
    return [os.path.abspath(file) for file in files
            if isinstance(file, str) and not file.startswith((standard, "<"))]


def settings() -> dict[str, Any]:
    """Returns what the configurations have set for the whole run."""
    tests = sys.modules.get("lit.Test")
    return {
        "timeout": lit_config.maxIndividualTestTime,
        "groups": {str(name): size for name, size in lit_config.parallelism_groups.items()
                   if size is not None},  # None means no limit
        "perTestCoverage": lit_config.per_test_coverage,
        "codes": [code.describe() for code in tests.added_codes()] if tests else [],
        "warnings": lit_config.numWarnings,
        "errors": lit_config.numErrors,
        "files": loaded_files + imported_files(),
    }


def handle(request: dict[str, Any]) -> None:
    name = request["call"]
    _channel.converse(request["id"], _channel.receive)
    try:
        if name in ("start", "load_suite", "load_local", "resolved", "settings"):
            _channel.send(id=request["id"], value=globals()[name](**request["value"] or {}))
        else:
            from lit import _tests
            _tests.handle(request)
    except BaseException as error:
        if not isinstance(error, SystemExit):
            sys.excepthook(type(error), error, error.__traceback__)
        elif isinstance(error.code, str):
            print(error.code, file=sys.stderr)
        _channel.send(id=request["id"], failed=True)


def serve(link: BinaryIO) -> None:
    _channel.connect(link)
    while (request := _channel.receive()) is not None:
        handle(request)
    # Configurations clean up with atexit. The rest of an orderly exit only takes time.
    atexit._run_exitfuncs()
    os._exit(0)
