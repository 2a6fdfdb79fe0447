package update

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/harness/internal/lint"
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

	splitDir  string          // where split-file put the test's parts
	usedFiles map[string]bool // the real paths of the files and folders that commands other than diff have named
	usedWords []string        // the arguments of those commands, which may be scripts that name more
	negated   []*shell.Stage  // the commands that have failed, as their not asks
}

// A printout is what a command sent to its standard output, or what a check of it was given.
type printout struct {
	line int
	text string
}

// observe runs a test past the failures that an update could mend. Any other failure is an error:
// the output of a tool that has crashed or given up must not become what is expected.
//
// A check that fails before a "||" is left alone, unless its line then fails as a whole.
func (j *Job) observe(ctx context.Context, failed *outcome.Result) (*observation, error) {
	fallbackFails := map[int]bool{} // by RUN line
	for {
		seen := &observation{Job: j, test: failed, usedFiles: map[string]bool{}}
		fellBack := map[int]bool{}
		var err error
		replay := j.Replay(ctx, failed, func(command script.Command, pipeline *shell.PipelineResult) (excused bool) {
			if pipeline.HasFallback && !fallbackFails[command.Line] {
				fellBack[command.Line] = true
				for i := range pipeline.Stages {
					seen.noteFiles(&pipeline.Stages[i])
				}
			} else if err == nil {
				excused, err = seen.add(command.Line, pipeline)
			}
			return err == nil && pipeline.Status != 0 && excused
		})
		line, pipeline := replay.Shell.Failure()
		failsOnLine := line != nil && replay.Code == report.Fail
		switch {
		case failsOnLine && fellBack[line.Line]:
			fallbackFails[line.Line] = true
		case err != nil || replay.Code == report.Pass:
			return seen, err
		case failsOnLine:
			return nil, fmt.Errorf("on RUN line %d, %s", line.Line, outcome.DescribeEnd(outcome.Culprit(pipeline)))
		default:
			return nil, errors.New("its RUN lines do not run to their end")
		}
	}
}

// add reads a pipeline, and reports whether all that failed in it are the test's own expectations.
func (o *observation) add(line int, pipeline *shell.PipelineResult) (excused bool, err error) {
	var broken *shell.Stage
	last := &pipeline.Stages[len(pipeline.Stages)-1]
	for i := range pipeline.Stages {
		stage := &pipeline.Stages[i]
		command, verified := outcome.FileCheckCommand(stage), o.test.Mismatches(stage)
		checksTest := command != nil && o.test.IsTest(stage, command.CheckFile)
		var printed []byte
		if stage == last { // an earlier stage's output goes to the next, which may not read it all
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
			for complaint := range strings.SplitSeq(stage.Stderr.String(), ": unexpected ") {
				err = cmp.Or(err, refuseMishap(stage, []byte(complaint)))
			}
		case command != nil && stage.Status != 0 && broken == nil && !checksTest:
			return false, fmt.Errorf("the checks that fail on RUN line %d are in another file", line)
		case broken != nil && checksTest:
			return false, fmt.Errorf("on RUN line %d, %s", line, outcome.DescribeEnd(broken))
		case checksTest:
			printed, err = o.addCheck(line, stage, command)
		case isDiff(stage) && o.Checks && broken == nil:
			printed, err = o.addDiff(stage)
		case outcome.LostReader(stage.RawStatus) && (last.Status != 0 || pipeline.Status == 0):
			// Its reader's failure is the one to look at, or else the suite does not mind.
		case stage.Status != 0:
			broken = stage
		}
		if stage.Status != 0 && (checksTest || isDiff(stage)) {
			for _, earlier := range o.negated {
				err = cmp.Or(err, refuseMishap(earlier, printed))
			}
		}
		if stage.Negated {
			o.negated = append(o.negated, stage)
		}
		if err != nil {
			return false, fmt.Errorf("on RUN line %d: %w", line, err)
		}
		o.noteFiles(stage)
		o.printed = append(o.printed, printout{line, string(printed)})
	}
	return broken == nil, nil
}

// refuseMishap returns an error if some messages show that a command never got to its work, as when
// a pass has been renamed. A test that expected those would no longer test anything.
func refuseMishap(stage *shell.Stage, messages []byte) error {
	if cause := lint.Mishap(stage, messages); cause != "" {
		return fmt.Errorf("%s; if that is what the test is about, write it by hand", cause)
	}
	return nil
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
