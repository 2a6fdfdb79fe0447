package update

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/verifydiag"
)

// An observation is what all of a test's RUN lines gave to be checked.
type observation struct {
	*Job
	test *outcome.Result

	checks      []edit.Run
	checkFailed bool
	prefixes    []string
	outcomes    []*verifydiag.Result // of the verifications that failed
	goldens     []Change
	printed     []printout // one for each command

	splitDir string          // where split-file put the test's parts
	named    map[string]bool // the files that commands other than diff have read or written
}

// A printout is what a command sent to its standard output, or what a check of it was given.
type printout struct {
	line int
	text string
}

// observe runs a test past the failures that an update could mend. Any other failure is an error:
// the output of a tool that has crashed or given up must not become what is expected.
func (j *Job) observe(ctx context.Context, failed *outcome.Result) (seen *observation, err error) {
	seen = &observation{Job: j, test: failed, named: map[string]bool{}}
	replay := j.Replay(ctx, failed, func(command script.Command, pipeline *shell.PipelineResult) bool {
		excused := false
		if err == nil {
			excused, err = seen.add(command.Line, pipeline)
		}
		return err == nil && pipeline.Status != 0 && excused
	})
	if err == nil && replay.Code != report.Pass {
		err = errors.New("its RUN lines do not run to their end")
		if line, pipeline := replay.Shell.Failure(); line != nil && replay.Code == report.Fail {
			err = fmt.Errorf("on RUN line %d, %s", line.Line, outcome.DescribeEnd(outcome.Culprit(pipeline)))
		}
	}
	return seen, err
}

// add reads a pipeline, and reports whether all that failed in it are the test's own expectations.
func (o *observation) add(line int, pipeline *shell.PipelineResult) (excused bool, err error) {
	var broken *shell.Stage
	for i := range pipeline.Stages {
		stage := &pipeline.Stages[i]
		command, verified := outcome.FileCheckCommand(stage), o.test.Mismatches(stage)
		checksTest := command != nil && o.test.IsTest(stage, command.CheckFile)
		var printed []byte
		if i == len(pipeline.Stages)-1 { // an earlier one keeps only what its reader left, as a failing FileCheck may
			printed = stage.Stdout.Bytes()
		}
		switch {
		case outcome.Crashed(stage.RawStatus) && (stage.Status != 0 || len(pipeline.Stages) > 1 && pipeline.Status != 0):
			return false, fmt.Errorf("on RUN line %d, %s crashed", line, outcome.StageName(stage))
		case verified != nil && !o.Diagnostics:
			return false, fmt.Errorf("on RUN line %d, the diagnostics are not as expected; --update-diagnostics rewrites those", line)
		case verified != nil && invocation.Command(stage.Args).HidesUnexpectedDiagnostics():
			return false, fmt.Errorf("on RUN line %d, only-expected hides the diagnostics that there are", line)
		case verified != nil:
			o.outcomes = append(o.outcomes, verified)
		case command != nil && stage.Status != 0 && broken == nil && !checksTest:
			return false, fmt.Errorf("the checks that fail on RUN line %d are in another file", line)
		case broken != nil && checksTest:
			return false, fmt.Errorf("on RUN line %d, %s", line, outcome.DescribeEnd(broken))
		case checksTest:
			printed, err = o.addCheck(line, stage, command)
		case isDiff(stage) && o.Checks && broken == nil:
			printed, err = o.addDiff(stage)
		case stage.Status != 0 && !outcome.LostReader(stage.RawStatus):
			broken = stage
		}
		if err != nil {
			return false, fmt.Errorf("on RUN line %d: %w", line, err)
		}
		o.noteFiles(stage)
		o.printed = append(o.printed, printout{line, string(printed)})
	}
	return broken == nil, nil
}

func (o *observation) addCheck(line int, stage *shell.Stage, command *filecheck.Command) (input []byte, err error) {
	if input, err = outcome.FileCheckInput(stage, command); err != nil {
		return nil, err
	}
	o.checks = append(o.checks, edit.Run{Line: line, Options: command.Options, Input: input})
	o.prefixes = append(o.prefixes, command.Prefixes...)
	o.checkFailed = o.checkFailed || stage.Status != 0
	return input, nil
}

// newDiagnostic returns the line of a diagnostic that nothing expects, or 0. After an update there
// should be none, except one that has the message of an expectation with another severity.
func (o *observation) newDiagnostic() int {
	for _, result := range o.outcomes {
		if i := slices.IndexFunc(result.Unexpected, func(m verifydiag.Mismatch) bool { return m.Near == nil }); i >= 0 {
			return max(1, result.Unexpected[i].Line)
		}
	}
	return 0
}

// differsFrom returns the first RUN line that printed something else in a later observation, or 0.
// Numbers may differ by shift, since they may be those of lines. A command may print nothing at
// first, since a tool whose verification fails can withhold its output.
func (o *observation) differsFrom(later *observation, shift int) int {
	for i, before := range o.printed[:min(len(o.printed), len(later.printed))] {
		after := later.printed[i].text
		if before.text == after || before.text == "" {
			continue
		}
		if !slices.EqualFunc(filecheck.Words(before.text), filecheck.Words(after), func(a, b string) bool {
			x, errX := strconv.Atoi(a)
			y, errY := strconv.Atoi(b)
			return a == b || errX == nil && errY == nil && max(x-y, y-x) <= shift
		}) {
			return before.line
		}
	}
	return 0
}
