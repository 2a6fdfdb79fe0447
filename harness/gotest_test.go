package harness_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// loggingT keeps what Run says, and fails nothing.
type loggingT struct {
	*testing.T
	log *strings.Builder
}

func (t loggingT) Parallel()                         {}
func (t loggingT) Logf(format string, args ...any)   { fmt.Fprintf(t.log, format+"\n", args...) }
func (t loggingT) Errorf(format string, args ...any) { t.Logf(format, args...) }

func (t loggingT) Fatalf(format string, args ...any) {
	t.Logf(format, args...)
	t.SkipNow()
}

func (t loggingT) Run(name string, test func(loggingT)) bool {
	return t.T.Run(name, func(sub *testing.T) { test(loggingT{sub, t.log}) })
}

func TestNoFlagOfRunIsIgnored(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"a.test": "RUN: echo said", "b (1).test": "RUN: refuse"})
	report := filepath.Join(t.TempDir(), "report.xml")
	for _, c := range []struct {
		flags        []string
		want, unwant string
	}{
		{nil, `rerun: go test github.com/mlirtest/mlirtest/harness -run '^TestNoFlagOfRunIsIgnored$/^run$/^b_\(1\)\.test$'`, "# | said"},
		{[]string{"-a"}, "# | said", "no effect"},
		{[]string{"-v", "--xunit-xml-output", report}, "# executed command: refuse", "# | said"},
		{[]string{"-a", "--num-shards=2", "--run-shard=1"}, "said", "refuse"},
		{[]string{"-j2"}, "argument -j/--threads/--workers: has no effect under go test", "refuse"},
		{[]string{"--filter=nothing"}, "the filters match none of the 2 tests", "refuse"},
	} {
		var log strings.Builder
		loggingT{t, &log}.Run("run", func(t loggingT) {
			harness.Run(t, harness.Params{Dir: dir, Tools: newHost().Tools, Flags: c.flags})
		})
		if !strings.Contains(log.String(), c.want) || strings.Contains(log.String(), c.unwant) {
			t.Errorf("%q: want %q and no %q in:\n%s", c.flags, c.want, c.unwant, &log)
		}
	}
	if text := testenv.ReadFile(t, report); !strings.Contains(text, `tests="2" failures="1"`) {
		t.Errorf("the report is:\n%s", text)
	}
	if _, err := newHost().RunFile(t.Context(), filepath.Join(dir, "a.test"), "-o", report); err == nil {
		t.Error("RunFile accepted a flag for a report that it does not write")
	}
}

// logOf returns what Run says about a folder with these files.
func logOf(t *testing.T, files map[string]string, p harness.Params) string {
	t.Helper()
	var log strings.Builder
	p.Dir = testenv.WriteFiles(t, t.TempDir(), files)
	loggingT{t, &log}.Run("run", func(t loggingT) { harness.Run(t, p) })
	return log.String()
}

func TestParamsConfigureTheSuite(t *testing.T) {
	files := map[string]string{
		"mlirtest.toml": "suffixes = ['.other']\n[environment]\nCOLOR = 'red'",
		"a.toy": `RUN: env | FileCheck %s
RUN: echo %cc %ccflags | FileCheck --check-prefix=ECHO %s
REQUIRES: fast && !gpu
CHECK-DAG: COLOR=blue
CHECK-DAG: SHADE=dark blue
ECHO: compiler -O2 {{.*}}a.toy`,
		"b.toy":     "RUN: cat seed.txt | FileCheck %s\nCHECK: b.toy",
		"gpu.toy":   "REQUIRES: gpu\nRUN: false",
		"skip.test": "RUN: false",
	}
	var workDirs sync.Map
	var ended atomic.Int32
	t.Run("suite", func(t *testing.T) {
		harness.Run(t, harness.Params{
			Dir:           testenv.WriteFiles(t, t.TempDir(), files),
			Suffixes:      []string{".toy"},
			Env:           []string{"COLOR=blue"},
			Features:      map[string]bool{"fast": true, "gpu": false},
			Substitutions: map[string]string{"%cc": "compiler", "%ccflags": "-O2 %s"},
			Setup: func(env *harness.Env) error {
				if _, shared := workDirs.LoadOrStore(env.WorkDir, true); shared {
					return errors.New("two tests share a directory")
				}
				env.Setenv("SHADE", "dark "+env.Getenv("COLOR"))
				env.Defer(func() { ended.Add(1) })
				return os.WriteFile(filepath.Join(env.WorkDir, "seed.txt"), []byte(env.File), 0o666)
			},
		})
	})
	if ended.Load() != 3 {
		t.Errorf("%d tests ended, not 3", ended.Load())
	}
}

func TestRunSays(t *testing.T) {
	passes := map[string]string{"a.test": "RUN: echo %word"}
	for want, c := range map[string]struct {
		files  map[string]string
		params harness.Params
	}{
		"no file with one of the suffixes .ll .mlir .test": {files: map[string]string{"a.toy": "RUN: true"}},
		"no file with one of the suffixes .go":             {passes, harness.Params{Suffixes: []string{".go"}}},
		"RUN: echo hello":                                  {passes, harness.Params{Substitutions: map[string]string{"%word": "hello"}}},
		"a substitution needs a name":                      {passes, harness.Params{Substitutions: map[string]string{"": "x"}}},
		`"COLOR" is not written as KEY=value`:              {passes, harness.Params{Env: []string{"COLOR"}}},
		"Setup: no database":                               {passes, harness.Params{Setup: func(*harness.Env) error { return errors.New("no database") }}},
		"run it with Params.Update set":                    {files: map[string]string{"a.test": "RUN: echo a | FileCheck %s\nCHECK: b"}},
	} {
		if log := logOf(t, c.files, c.params); !strings.Contains(log, want) {
			t.Errorf("want %q in:\n%s", want, log)
		}
	}
}

func TestParamsDoNotConfigureALitSuite(t *testing.T) {
	testenv.Need(t, "python3")
	files := map[string]string{"lit.cfg.py": "config.name = 'x'"}
	if log := logOf(t, files, harness.Params{Env: []string{"A=b"}}); !strings.Contains(log, "set them in this file") {
		t.Errorf("the setting was not refused:\n%s", log)
	}
}

// A FileCheck with no checks ends before it has read its input.
func TestUpdateWritesTheFirstChecks(t *testing.T) {
	greet := func(_ context.Context, call *tool.Call) int {
		_, _ = fmt.Fprintln(call.Stdout, "hello")
		return 0
	}
	files := map[string]string{"a.test": "// RUN: greet | FileCheck %s\n"}
	log := logOf(t, files, harness.Params{Tools: map[string]tool.Func{"greet": greet}, Update: true})
	if !strings.Contains(log, "+// CHECK: hello") {
		t.Errorf("the test was not updated:\n%s", log)
	}
}
