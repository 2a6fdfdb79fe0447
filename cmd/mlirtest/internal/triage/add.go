package triage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/source"
)

const addUsage = `Usage: mlirtest add [flags] -o TEST REPORT

Turns an issue's text, a patch or a crash reproducer into a test. REPORT is a file, or - for
standard input. A bug that is still there is recorded as a known bug. Only known compiler tools
are run, and TEST is never overwritten. If the bug does not show, it writes no test and exits
with 1, unless --fixed says that this is right.
`

// exitInDoubt is the status when a test would pass, but not for a known reason.
const exitInDoubt = 1

// An adder is one call of add.
type adder struct {
	*session
	out                       string
	commandFlag, url, errorIs string
	snippetFlag               int
	fixed                     bool

	report   *report
	userPins programs.Pins   // the session's pins grow to match the test's suite
	tools    map[string]bool // whether that suite has each tool that was asked about
}

// Add is the verb that turns a bug report into a test.
func Add(ctx context.Context, host *harness.Host, call *tool.Call) int {
	a := &adder{session: newSession(host, call), tools: map[string]bool{}}
	a.flags.String(&a.out, "output", "the test to write").Also("o").Meta = "TEST"
	a.flags.String(&a.commandFlag, "command", "use this command, not the report's").Meta = "COMMAND"
	a.flags.Uint(&a.snippetFlag, "snippet", "use the report's Nth piece of IR").Meta = "N"
	a.flags.String(&a.url, "url", "the link for a known bug").Meta = "URL"
	a.flags.Enum(&a.errorIs, "error", "whether an error from the tool is the bug, or is expected", "bug", "expected")
	a.flags.Bool(&a.fixed, "fixed", "write a test that passes, even if the bug does not show or the result cannot be checked")
	return a.start(ctx, addUsage, func(ctx context.Context, words []string) (int, error) {
		switch {
		case a.out == "" || len(words) != 1:
			return 0, errors.New("give one report, and name the test to write with -o TEST")
		case len(strings.Fields(a.url)) > 1:
			return 0, errors.New("--url takes one word")
		}
		in, err := driver.ReadInput(call, words[0])
		if err != nil {
			return 0, err
		}
		a.report, a.userPins = readReport(string(in.Text), a.readPatched), maps.Clone(a.pins)
		if len(a.report.snippets) == 0 {
			return 0, fmt.Errorf("found no IR in %s; if it is behind a link, paste it into the report", in.Name)
		} else if n := len(a.report.snippets); a.snippetFlag > n {
			return 0, fmt.Errorf("%s has only %s of IR", in.Name, count(n, "piece", "pieces"))
		}
		err = a.add(ctx)
		if d, ok := errors.AsType[doubts](err); ok {
			a.note("%v", d)
			return exitInDoubt, nil
		}
		return 0, err
	})
}

// readPatched returns a file that a patch extends, if the patch was made in this folder.
func (a *adder) readPatched(path string) string {
	if !filepath.IsLocal(path) || !a.isFile(path) {
		return ""
	}
	text, _ := source.ReadFile(a.call.Path(path)) // it only helps to find the command
	return string(text)
}

// add creates the test's file first, since drafts must run where the test will: in its suite.
func (a *adder) add(ctx context.Context) (err error) {
	path := a.call.Path(a.out)
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = create(path, "")
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; add never overwrites a file", a.out)
	} else if err != nil {
		return err
	}
	defer func() {
		if err != nil || ctx.Err() != nil {
			err = errors.Join(err, os.Remove(path))
		}
	}()
	best, err := a.choose(ctx)
	if err != nil || ctx.Err() != nil {
		return err
	}
	verdict, err := a.write(ctx, best)
	if err != nil {
		return err
	}
	s := a.report.snippets[best.index]
	a.printf("IR:      snippet %d of %d, %s from line %d\n", best.index+1, len(a.report.snippets),
		count(size(s.text).lines, "line", "lines"), s.line)
	a.printf("command: %s\n         from %s\n", best.runLine(), best.reported[0].origin)
	a.printf("tool:    %s\n", a.origin(best.stages[0]))
	for _, note := range best.notes {
		a.printf("note:    %s\n", note)
	}
	a.printf("result:  %s\nwrote %s\n", strings.ReplaceAll(verdict, "\n", "\n         "), a.out)
	return nil
}

// tryTest writes a draft to the test's file and runs it.
func (a *adder) tryTest(ctx context.Context, draft testFile, flags ...string) (*harness.Result, error) {
	path := a.call.Path(a.out)
	if err := source.ReplaceFile(path, []byte(draft.String())); err != nil {
		return nil, err
	}
	flags = append(flags, fmt.Sprintf("--timeout=%.0f", math.Ceil(a.limit.Seconds())))
	for name, program := range a.userPins {
		flags = append(flags, "--tool="+name+"="+program)
	}
	return a.host.RunFile(ctx, path, flags...)
}
