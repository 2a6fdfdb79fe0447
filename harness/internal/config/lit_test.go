package config_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/script"
)

// shSuite starts the configuration of a suite of .txt files.
func shSuite(name string) string {
	return "import lit.formats\nconfig.name = '" + name + "'\nconfig.suffixes = ['.txt']\n" +
		"config.test_format = lit.formats.ShTest()\n"
}

func TestLitSuite(t *testing.T) {
	needPython(t)
	dir := files{
		"build/lit.site.cfg.py": `config.test_exec_root = os.path.dirname(__file__)
lit_config.load_config(config, os.path.join(config.test_exec_root, "..", "src", "lit.cfg.py"))`,
		"src/lit.cfg.py": shSuite("top") + `import atexit
config.test_source_root = os.path.dirname(__file__)
config.excludes = ["skip"]
config.available_features.add(lit_config.params["feature"])
config.substitutions.append((r"(\w)!", lit.TestingConfig.SubstituteCaptures(r"\1")))
config.environment = {"A": "1"}
config.parallelism_group = lambda test: test.path_in_suite[-1]
lit_config.parallelism_groups["a.txt"] = 2
lit_config.maxIndividualTestTime = 7
print("héllo")
lit_config.warning("careful")
atexit.register(os.remove, os.path.join(config.test_source_root, "a.txt"))
`,
		"src/sub/lit.local.cfg": `config.available_features.add("local")
config.recursiveExpansionLimit = 3
config.test_format = type(config.test_format)(True, [("%x", "y")], ["true"])
sys.exit()
config.unsupported = True`,
		"src/nested/lit.cfg": shSuite("nested"), "src/empty/lit.cfg": shSuite("empty"),
		"src/a.txt": "", "src/sub/b.txt": "", "src/skip/c.txt": "", "src/nested/d.txt": "", "src/e.mlir": "",
	}.write(t)
	t.Cleanup(func() { // after the child has ended
		if _, err := os.Stat(filepath.Join(dir, "src", "a.txt")); err == nil {
			t.Error("the configuration's atexit function did not run")
		}
	})
	found := discover(t, dir, config.Options{Params: map[string]string{"feature": "given"}}, "build", "build/sub/b.txt")
	found.wantTests(t, "top :: a.txt", "nested :: d.txt", "top :: sub/b.txt", "top :: sub/b.txt")
	same(t, "messages", "héllo\nmlirtest: ROOT/src/lit.cfg.py:15: warning: careful\n"+
		"mlirtest: warning: test suite 'empty' contained no tests\n", filepath.ToSlash(found.messages))
	same(t, "warnings", 2, found.Warnings)
	same(t, "timeout", 7*time.Second, found.Timeout)
	same(t, "groups", map[string]int{"a.txt": 2}, found.Groups)

	a, b := found.Tests[0], found.Tests[2]
	same(t, "group", "a.txt", a.Group)
	same(t, "source", filepath.Join(dir, "src", "sub", "b.txt"), b.SourcePath())
	same(t, "exec path", filepath.Join(dir, "build", "sub", "b.txt"), b.ExecPath())
	same(t, "features", [][]string{{"given"}, {"given", "local"}}, [][]string{a.Config.Features, b.Config.Features})
	same(t, "limits", []int{-1, 3}, []int{a.Config.RecursionLimit, b.Config.RecursionLimit})
	same(t, "environment", []string{"A=1"}, b.Config.Environment)
	same(t, "substitutions", []script.Substitution{{Pattern: `(\w)!`, Replacement: `\1`, Captures: true}}, b.Config.Substitutions)
	same(t, "extra substitutions", []script.Substitution{{Pattern: "%x", Replacement: "y"}}, b.Config.ExtraSubstitutions)
	same(t, "preamble", []string{"true"}, b.Config.Preamble)
	same(t, "external shell, unsupported", []bool{true, false}, []bool{b.Config.ExternalShell, b.Config.Unsupported})
}

func TestConfigMap(t *testing.T) {
	needPython(t)
	dir := files{
		"src/lit.cfg": "raise Exception('not mapped')", "src/a.txt": "", "site.py": shSuite("mapped"),
		"llvm-lit": "import os\nconfig_map = {os.path.normcase(os.path.realpath('src/lit.cfg')): 'site.py'}",
	}.write(t)
	discover(t, dir, config.Options{ConfigMap: map[string]string{"src/lit.cfg": "site.py"}}, "src").wantTests(t,
		"mapped :: a.txt")
	discover(t, dir, config.Options{Params: map[string]string{"config_map": "llvm-lit"}}, "src").wantTests(t, "mapped :: a.txt")
}

func TestLLVMConfig(t *testing.T) {
	needPython(t)
	if runtime.GOOS == "windows" {
		t.Skip("the expected paths are Unix's")
	}
	dir := files{
		"lit.site.cfg": shSuite("llvm") + `import lit.llvm
config.llvm_tools_dir = os.path.join(os.path.dirname(__file__), "bin")
config.target_triple = config.host_triple = "arm64-unknown-none"
config.environment = {"PATH": "/b:/a"}
lit.llvm.initialize(lit_config, config)
from lit.llvm import llvm_config
from lit.llvm.subst import FindTool, ToolSubst
config.available_features = {f for f in config.available_features if "target" in f}
llvm_config.with_environment("PATH", ["/a", "/c"], append_path=True)
llvm_config.add_tool_substitutions([
    "my-opt", "absent", ToolSubst("optional", unresolved="ignore"),
    ToolSubst("%RUN%", FindTool("my-opt"), pre="", post="", extra_args=["-x"]),
    ToolSubst(r"\| \bnot\b", FindTool("not"), verbatim=True)])
assert not llvm_config.add_tool_substitutions(["my-opt", ToolSubst("gone", unresolved="break")])
`,
		"bin/my-opt": "", "a.txt": "",
	}.write(t)
	found := discover(t, dir, config.Options{Params: map[string]string{"not": "mine"}}, ".")
	found.wantTests(t, "llvm :: a.txt")
	c := found.Tests[0].Config
	same(t, "messages", "mlirtest: ROOT/lit.site.cfg:14: note: Did not find absent in ROOT/bin\n", found.messages)
	same(t, "features", []string{"target-aarch64", "target=arm64-unknown-none"}, c.Features)
	same(t, "environment", []string{"PATH=/a:/c:/b"}, c.Environment)
	same(t, "substitutions", []script.Substitution{
		{Pattern: `(?<!(\.|\-|\^|/|\\|<))\bmy-opt\b(?!(\-|\.))`, Replacement: dir + "/bin/my-opt"},
		{Pattern: `(?<!(\.|\-|\^|/|\\|<))\babsent\b(?!(\-|\.))`, Replacement: dir + "/bin/absent"},
		{Pattern: `%\bRUN\b`, Replacement: dir + "/bin/my-opt -x"},
		{Pattern: `\| \bnot\b`, Replacement: "| mine"},
	}, c.Substitutions)
}

func TestLitConfigErrors(t *testing.T) {
	needPython(t)
	for text, want := range map[string][]string{
		"\nconfig.missing":                    {"ROOT/lit.cfg:2:1: fatal: unable to parse config file", "AttributeError"},
		"\n\nif:":                             {"ROOT/lit.cfg:3:3: fatal: ", "SyntaxError"},
		"lit_config.fatal('no')":              {"ROOT/lit.cfg:1: fatal: no"},
		"lit_config.error('no')":              {"ROOT/lit.cfg:1: error: no", "1 errors, exiting."},
		"config.recursiveExpansionLimit = -1": {"must be a non-negative integer"},
		"config.substitutions = ['abc']":      {"left a setting of the wrong type"},
		"sys.exit('enough')":                  {"enough"},
	} {
		found := discover(t, files{"lit.cfg": text}.write(t), config.Options{}, ".")
		same(t, "reported", true, errors.Is(found.err, config.ErrReported))
		contains(t, found.messages, want...)
	}
	crashed := discover(t, files{"lit.cfg": "os._exit(3)"}.write(t), config.Options{}, ".")
	contains(t, crashed.messages, "stopped unexpectedly, with status 3")
}

func TestNoPython(t *testing.T) {
	found := discover(t, files{"lit.cfg": ""}.write(t), config.Options{Env: []string{"PATH=nowhere"}}, ".")
	contains(t, found.messages, "ROOT/lit.cfg: error: a lit configuration is Python, and there is no "+python.Program()+" on PATH")
}

func BenchmarkLitSuite(b *testing.B) {
	dir := b.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "lit.cfg"), []byte(shSuite("s")), 0o644); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		found, err := config.Discover(b.Context(), []string{dir}, config.Options{})
		if err != nil {
			b.Skip(err)
		}
		if err := found.Close(); err != nil {
			b.Fatal(err)
		}
	}
}
