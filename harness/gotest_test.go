package harness_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/harness"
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
		{nil, `rerun: go test github.com/mlirtest/mlirtest/harness -run '^TestNoFlagOfRunIsIgnored$/^run$/^b_\(1\)\.test$'`, "said"},
		{[]string{"-a"}, "# | said", "no effect"},
		{[]string{"-v", "--xunit-xml-output", report}, "# executed command: refuse", "said"},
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
