"""lit's helpers for configurations: finding and running programs."""
from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Container, Iterable, Iterator


def pythonize_bool(value: object) -> bool:
    if value is None or isinstance(value, (int, float)):
        return bool(value)
    word = value.lower() if isinstance(value, str) else None
    if word not in ("1", "true", "on", "yes", "", "0", "false", "off", "no"):
        raise ValueError(f'"{value}" is not a valid boolean')
    return word in ("1", "true", "on", "yes")


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def is_string(value: object) -> bool:
    return isinstance(value, str)


def to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode()


def to_string(data: str | bytes) -> str:
    return data if isinstance(data, str) else data.decode(errors="replace")


to_unicode = to_string


def usable_core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def abs_path_preserve_drive(path: Any) -> Any:
    absolute = os.path.abspath(path) if os.name == "nt" else os.path.realpath(path)
    return type(path)(absolute)


def mkdir(path: str) -> None:
    if not os.path.isdir(path):
        os.mkdir(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path or ".", exist_ok=True)


def listdir_files(dirname: str, suffixes: Iterable[str] | None = None,
                  exclude_filenames: Container[str] | None = None,
                  prefixes: Iterable[str] | None = None) -> Iterator[str]:
    for name in sorted(entry.name for entry in os.scandir(dirname) if not entry.is_dir()):
        if (not name.startswith(".") and name not in (exclude_filenames or ())
                and (suffixes is None or name.endswith(tuple(suffixes)))
                and (prefixes is None or name.startswith(tuple(prefixes)))):
            yield name


def which(command: str, paths: str | None = None) -> str | None:
    """Finds a file on a search path. Unlike shutil.which, it need not be executable."""
    if paths is None:
        paths = os.environ.get("PATH")
    extensions = [""]
    if os.name == "nt":
        extensions = os.environ.get("PATHEXT", "").split(";") + extensions
    for directory in (os.fspath(paths or os.defpath)).split(os.pathsep):
        for extension in extensions:
            candidate = os.path.join(directory, command + extension)
            if os.path.isfile(candidate):
                return os.path.normcase(os.path.abspath(candidate))
    return None


def checkToolsPath(dir: str, tools: Iterable[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Iterable[str], paths: str) -> str | None:
    return next((path for path in paths.split(os.pathsep) if checkToolsPath(path, tools)), None)


class ExecuteCommandTimeoutException(Exception):
    def __init__(self, msg: str, out: str, err: str, exitCode: int) -> None:
        super().__init__(msg)
        self.msg, self.out, self.err, self.exitCode = msg, out, err, exitCode


kUseCloseFDs = os.name != "nt"


def _run_here(args: list[str], dir: str, input: str, environment: dict[str, str], timeout: float,
              merge: bool) -> dict[str, Any]:
    """Answers as mlirtest would, for a thread that has no link to it."""
    import subprocess
    child = subprocess.Popen(args, cwd=dir, env=environment, stdin=subprocess.PIPE,
                             stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT if merge else subprocess.PIPE)
    timed_out = False
    try:
        out, err = child.communicate(to_bytes(input), timeout or None)
    except subprocess.TimeoutExpired:
        timed_out = True
        killProcessAndChildren(child.pid)
        out, err = child.communicate()
    return {"Stdout": to_string(out), "Stderr": to_string(err or ""), "Status": child.returncode,
            "TimedOut": timed_out, "StartError": ""}


def executeCommand(command: Any, cwd: str | None = None, env: dict[str, str] | None = None,
                   input: str | bytes | None = None, timeout: float = 0,
                   redirect_stderr: bool = False) -> tuple[str, str, int]:
    """Returns a program's output, its errors and its exit status.

    mlirtest starts the program, so that it and its children end when the test does. One that is
    started from a thread of the suite's own ends with the run.
    """
    from lit import _channel
    arguments = [command] if isinstance(command, (str, os.PathLike)) else command
    question: dict[str, Any] = dict(
        args=list(arguments), dir=os.path.abspath(cwd or "."), input=to_string(input or ""),
        environment=dict(os.environ if env is None else env), timeout=timeout or 0,
        merge=redirect_stderr)
    ran = _channel.ask("command", **question) if _channel.can_ask() else _run_here(**question)
    if ran["StartError"]:
        raise FileNotFoundError(ran["StartError"])
    if ran["TimedOut"]:
        raise ExecuteCommandTimeoutException(f"Reached timeout of {timeout} seconds",
                                             ran["Stdout"], ran["Stderr"], ran["Status"])
    return ran["Stdout"], ran["Stderr"], ran["Status"]


def killProcessAndChildrenIsSupported() -> tuple[bool, str]:
    return True, ""


def killProcessAndChildren(pid: int) -> None:
    import subprocess
    if os.name == "nt":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        return
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout.split()
    try:
        os.kill(pid, 9)
    except ProcessLookupError:
        pass
    for child in children:
        killProcessAndChildren(int(child))


def isAIXTriple(target_triple: str) -> bool:
    return "aix" in target_triple


def addAIXVersion(target_triple: str) -> str:
    release, level, pack = executeCommand(["oslevel", "-s"])[0].split("-")[:3]
    return target_triple.replace("aix", f"aix{int(release) / 1000:.1f}.{int(level)}.{int(pack)}")


def isMacOSTriple(target_triple: str) -> bool:
    return "darwin" in target_triple or "macos" in target_triple


def _ask_xcrun(config: Any, flag: str) -> str | None:
    if not isMacOSTriple(config.target_triple) or not which("xcrun"):
        return None
    out, _, status = executeCommand(["xcrun", flag, "--sdk", "macosx"])
    return None if status else out.strip() or None


def usePlatformSdkOnDarwin(config: Any, lit_config: Any) -> None:
    sdk = _ask_xcrun(config, "--show-sdk-path")
    if sdk:
        lit_config.note(f"using SDKROOT: {sdk!r}")
        config.environment["SDKROOT"] = sdk


def findPlatformSdkVersionOnMacOS(config: Any, lit_config: Any) -> str | None:
    return _ask_xcrun(config, "--show-sdk-version")
