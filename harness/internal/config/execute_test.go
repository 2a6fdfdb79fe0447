package config_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/internal/script"
)

const pythonFormat = `import time, lit.formats
from lit import Test, TestRunner as steps
ODD = Test.ResultCode("ODD", "Rather Odd", True)

class Format(lit.formats.ShTest):
    def execute(self, test, lit_config):
        return getattr(self, test.path_in_suite[-1][:-4])(test, lit_config)

    def metrics(self, test, lit_config):
        result = Test.Result(ODD, "text")
        result.addMetric("size", Test.toMetricValue(0.5))
        result.addMicroResult("part", Test.Result(Test.PASS))
        return result

    def command(self, test, lit_config):
        out, _, status = lit.util.executeCommand([sys.executable, "-c", "print(input())"], input="back")
        test.xfails.append("a || !b")
        return Test.FAIL, f"{out.strip()} {status}"

    def derived(self, test, lit_config):
        test.config.available_features.add("added")
        result = super().execute(test, lit_config)
        result.output += " " + result.code.name
        return result

    def pieces(self, test, lit_config):
        words = steps.IntegratedTestKeywordParser("WORDS:", steps.ParserKind.LIST)
        script = steps.parseIntegratedTestScript(test, [words])
        tmp, base = steps.getTempPaths(test)
        script = steps.applySubstitutions(script, steps.getDefaultSubstitutions(test, tmp, base))
        out, _, status, _ = steps.executeScriptInternal(test, lit_config, base, script, ".")
        return Test.PASS, f"{out.strip()} {status} {words.getValue()}"

    def raises(self, test, lit_config):
        raise KeyError("oops")

    def sleeps(self, test, lit_config):
        time.sleep(60)

config.name = "own"
config.suffixes = [".txt"]
config.test_format = Format()
`

func TestPythonFormat(t *testing.T) {
	needPython(t)
	found := discover(t, files{
		"lit.cfg": pythonFormat, "command.txt": "", "derived.txt": "", "metrics.txt": "", "raises.txt": "", "sleeps.txt": "",
		"pieces.txt": "WORDS: a, b\nDEFINE: %{x} = 1\nRUN: echo %{x} %basename_t\nEND.\nWORDS: c",
	}.write(t), config.Options{}, ".")
	found.wantTests(t, "own :: command.txt", "own :: derived.txt", "own :: metrics.txt", "own :: pieces.txt",
		"own :: raises.txt", "own :: sleeps.txt")
	odd := config.Code{Name: "ODD", Label: "Rather Odd", Failure: true}
	same(t, "codes", []config.Code{odd}, found.Codes)

	// The test that never ends goes first: it must not hold up the others.
	slept := found.Tests[5].Execute(t.Context(), config.ExecOptions{Timeout: 10 * time.Millisecond})
	same(t, "the slow test", "TIMEOUT", slept.Code.Name)

	opts := config.ExecOptions{RunScript: func(_ context.Context, t *config.Test, _ []script.Command) config.Result {
		return config.Result{Code: config.Code{Name: "XFAIL", Label: "Expectedly Failed"},
			Output: t.Path + " " + strings.Join(t.Config.Features, ",")}
	}}
	var got []string
	for _, test := range found.Tests[:4] {
		result := test.Execute(t.Context(), opts)
		got = append(got, result.Code.Name+": "+result.Output)
	}
	same(t, "results", []string{
		"XFAIL: back 0", "XFAIL: derived.txt added FAIL", "ODD: text", "PASS: 1 pieces.txt 0 ['a', 'b']",
	}, got)

	measured := found.Tests[2].Execute(t.Context(), opts)
	same(t, "metrics", []config.Metric{{Name: "size", Text: "0.5000", Value: json.RawMessage("0.5")}}, measured.Metrics)
	same(t, "micro result", "PASS", measured.Micro["part"].Code.Name)

	raised := found.Tests[4].Execute(t.Context(), opts)
	same(t, "an exception", "UNRESOLVED", raised.Code.Name)
	contains(t, raised.Output, `lit.cfg", line 35, in raises`, "KeyError: 'oops'")
}

// googleTestProgram has one case of each kind, and behaves as its file name says.
const googleTestProgram = `import json, os, sys
mode = os.path.basename(sys.argv[0])
if mode == "BrokenTest.py":
    sys.exit(1)
if "--gtest_list_tests" in sys.argv:
    print("S.\n  only")
    sys.exit()
cases = [dict(name="good", result="COMPLETED", time="0.5s"), dict(name="skip", result="SKIPPED"),
         dict(name="off", result="SUPPRESSED")]
if mode == "FailTest.py":
    cases.append(dict(name="bad", result="COMPLETED", failures=[dict(failure="1 != 2")]))
print("[ RUN      ] S.bad\nsaid\n[  FAILED  ] S.bad", os.environ["GTEST_TOTAL_SHARDS"])
if mode != "CrashTest.py":
    with open(os.environ["GTEST_OUTPUT"][5:], "w") as file:
        json.dump(dict(testsuites=[dict(name="S", testsuite=cases)]), file)
sys.exit(mode != "PassTest.py")
`

func TestGoogleTest(t *testing.T) {
	needPython(t)
	suite := files{"lit.cfg": "import lit.formats\nconfig.name = 'g'\nconfig.test_format = lit.formats.GoogleTest('bin', 'Test')"}
	for _, name := range []string{"BrokenTest", "CrashTest", "FailTest", "LeakTest", "PassTest", "Other"} {
		suite["bin/"+name+".py"] = googleTestProgram
	}
	found := discover(t, suite.write(t), config.Options{}, ".")
	found.wantTests(t, "g :: bin/BrokenTest.py/failed_to_discover_tests_from_gtest",
		"g :: bin/CrashTest.py/0/1", "g :: bin/FailTest.py/0/1", "g :: bin/LeakTest.py/0/1", "g :: bin/PassTest.py/0/1")

	for i, want := range []struct {
		code, output string
		cases        int
		replaced     bool
	}{
		{"FAIL", "unable to discover google-tests", 0, false},
		{"FAIL", "exit: 1\n--\nshard JSON output does not exist", 0, false},
		{"FAIL", "--gtest_filter=S.bad\n--\nsaid\n\n1 != 2\n", 3, true},
		{"FAIL", "S.bad 1", 2, false},
		{"PASS", "", 2, true},
	} {
		result := found.Tests[i].Execute(t.Context(), config.ExecOptions{})
		same(t, found.Tests[i].Path, []any{want.code, want.cases, want.replaced}, []any{
			result.Code.Name, len(result.Cases), result.Replaced,
		})
		contains(t, result.Output, want.output)
		if want.cases > 0 {
			good, skip := result.Cases[0], result.Cases[1]
			contains(t, good.Test.Name(), "Test.py/S/good")
			same(t, "elapsed", time.Second/2, good.Result.Elapsed)
			same(t, "codes", "PASS SKIPPED", good.Result.Code.Name+" "+skip.Result.Code.Name)
		}
	}
}

func TestGoogleTestUnderBazelWithProperties(t *testing.T) {
	needPython(t)
	suite := files{
		"lit.cfg": "import lit.formats\nconfig.name = 'g'\nconfig.test_format = lit.formats.GoogleTest('bin', 'Test')",
		"bin/ATest.py": `import os, sys
if "--gtest_list_tests" in sys.argv:
    print("S.\n  one")
elif os.environ["GTEST_TOTAL_SHARDS"] == "1":
    open(os.environ["GTEST_OUTPUT"][5:], "w").write("""{"testsuites": [{"name": "S", "NAME": "x", "testsuite": [
        {"name": "one", "result": "COMPLETED", "Name": "x", "Result": "42", "Failures": "0", "failures": "0"}]}]}""")
`,
	}
	env := append(os.Environ(), "TEST_TOTAL_SHARDS=4", "GTEST_TOTAL_SHARDS=4", "GTEST_SHARD_INDEX=3")
	result := discover(t, suite.write(t), config.Options{Env: env}, ".").Tests[0].Execute(t.Context(), config.ExecOptions{})
	if len(result.Cases) != 1 {
		t.Fatalf("the case did not run:\n%s", result.Output)
	}
	same(t, "case", "g :: bin/ATest.py/S/one PASS", result.Cases[0].Test.Name()+" "+result.Cases[0].Result.Code.Name)
}
