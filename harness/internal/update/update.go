package update

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"github.com/rogpeppe/go-internal/diff"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/internal/update/edit"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A Job is the update of one test that has failed.
type Job struct {
	Checks      bool      // rewrite CHECK lines and golden files
	Diagnostics bool      // rewrite expected-* lines
	DryRun      bool      // write nothing
	Reviewer    *Reviewer // if set, only what it accepts is written

	View    *report.View // names files
	TempDir string       // the directory of the test's %t

	// Run runs the test as its file now stands.
	Run func(context.Context) *outcome.Result
	// Replay runs a result's commands again, and goes on past the failures that excuse accepts.
	Replay func(ctx context.Context, of *outcome.Result, excuse func(script.Command, *shell.PipelineResult) bool) *outcome.Result
	// Environment returns the test's environment, in which its tools can be found by name.
	Environment func() ([]string, error)
}

// A Change is new contents for one file.
type Change struct {
	Path     string
	Old, New []byte // decoded if the file is the test
	Note     string // how it came about, if that is not the usual way
}

// Propose returns the changes that should make a failing test pass. It runs the test's commands,
// and changes no file. The error says why there can be no update.
func (j *Job) Propose(ctx context.Context, failed *outcome.Result) ([]Change, error) {
	seen, err := j.observe(ctx, failed)
	if err != nil {
		return nil, err
	}
	return j.changesFor(ctx, failed, seen, true)
}

// changesFor mends the diagnostics, the golden files and the checks. Unless allAtOnce is set, the checks
// wait for a round in which nothing else in the test changes, since lines that move can change the output.
func (j *Job) changesFor(ctx context.Context, result *outcome.Result, seen *observation, allAtOnce bool) (changes []Change, err error) {
	t := edit.Test{
		Text: result.File.Data, Path: result.Test.SourcePath(),
		Dirs: []string{result.Test.Suite.SourceRoot, j.TempDir, filepath.Dir(result.Test.ExecPath())},
	}
	test := Change{Path: t.Path, Old: t.Text}
	if len(seen.outcomes) > 0 {
		if t.Text, err = edit.Diagnostics(t, seen.outcomes, seen.prefixes); err != nil {
			return nil, err
		}
	}
	for _, g := range seen.goldens {
		if part, isPart := splitParts(seen.splitDir, t.Text)[g.Path]; isPart {
			t.Text = part.replace(t.Text, g.New)
			test.Note = "the expected text is now what the test gave to diff"
		} else {
			changes = append(changes, g)
		}
	}
	if j.Checks && seen.checkFailed && (allAtOnce || bytes.Equal(t.Text, test.Old)) {
		if generator := findGenerator(t); generator != "" {
			test.Note = "ran " + j.View.Path(generator)
			t.Text, err = j.regenerate(ctx, result, generator, t, seen.checks)
		} else {
			t.Text, err = edit.Checks(ctx, t, seen.checks)
		}
		if err != nil {
			return nil, err
		}
	}
	test.New = t.Text
	if !bytes.Equal(test.New, test.Old) {
		changes = slices.Insert(changes, 0, test)
	}
	return changes, nil
}

// Do updates a test, and returns the result of running it again. If the test cannot be made to
// pass, its files stay as they were and the result says why.
func (j *Job) Do(ctx context.Context, failed *outcome.Result) *outcome.Result {
	if j.DryRun {
		changes, err := j.Propose(ctx, failed)
		if err != nil {
			failed.NotUpdated = err.Error()
		}
		j.describe(failed, changes)
		failed.DryRun = true
		return failed
	}
	if now, _ := source.ReadFile(failed.Test.SourcePath()); !bytes.Equal(now, failed.File.Data) { // another run may have mended it
		if result := j.Run(ctx); result.Passed() {
			return result
		}
	}
	files := &revision{test: failed.Test.SourcePath()}
	result, err := j.revise(ctx, failed, files)
	if err != nil {
		if err := files.restore(); err != nil {
			failed.AddFault(script.Pos{}, "cannot undo the update: "+err.Error())
		}
		failed.NotUpdated = err.Error()
		return failed
	}
	j.describe(result, files.changes())
	result.Reviewed = j.Reviewer != nil
	return result
}

var errUnsteady = errors.New("the test still fails after each rewrite; its RUN lines may disagree, or print something new each time")

// revise takes several rounds, since a tool's output can depend on the lines that have moved.
func (j *Job) revise(ctx context.Context, failed *outcome.Result, files *revision) (*outcome.Result, error) {
	const maxRounds = 5
	first, err := j.observe(ctx, failed)
	if err != nil {
		return nil, err
	}
	result, seen := failed, first
	for range maxRounds {
		changes, err := j.changesFor(ctx, result, seen, false)
		if err != nil {
			return nil, err
		}
		if len(changes) == 0 {
			if len(seen.outcomes) > 0 || result != failed && j.Checks && seen.checkFailed {
				break
			}
			return result, nil // what still fails is not for this flag to mend
		}
		skipped := false
		if j.Reviewer != nil {
			changes, skipped = j.Reviewer.review(ctx, changes, j.View)
		}
		if len(changes) == 0 {
			result.NotUpdated = "its changes were skipped"
			return result, nil
		}
		if err := files.write(changes); err != nil {
			return nil, err
		}
		result = j.Run(ctx)
		if !result.Passed() && result.Code != report.Fail {
			return nil, fmt.Errorf("the updated test was %s", result.Code.Name)
		}
		if seen, err = j.observe(ctx, result); err != nil {
			return nil, fmt.Errorf("with the update, %w", err)
		}
		if err := j.refuseIfOutputChanged(ctx, failed, files, first, seen, skipped); err != nil {
			return nil, err
		}
		if result.Passed() || skipped {
			return result, nil
		}
	}
	return nil, errUnsteady
}

// refuseIfOutputChanged returns an error if the new comments have changed what the test's tools print, as
// one would that landed inside a string.
func (j *Job) refuseIfOutputChanged(ctx context.Context, failed *outcome.Result, files *revision, first, now *observation, partial bool) error {
	cause := "; a new comment would be part of the program, as inside a string"
	if !slices.ContainsFunc(files.changes(), func(c Change) bool { return c.Path == files.test }) {
		cause = "; a later command reads the golden file"
	}
	shift := files.linesMoved()
	if line := now.newDiagnostic(); line > 0 && !partial {
		return fmt.Errorf("the update would change the diagnostics, first on its line %d%s", line, cause)
	}
	line := first.differsFrom(now, shift)
	if line == 0 {
		return nil
	}
	// The output may differ on every run, in ways that the checks allow.
	changes := files.changes()
	if err := files.restore(); err != nil {
		return err
	}
	again, err := j.observe(ctx, failed)
	switch {
	case err != nil:
		return err
	case first.differsFrom(again, 0) == 0:
		return fmt.Errorf("the update would change what RUN line %d prints%s", line, cause)
	}
	return files.write(changes)
}

// describe puts the diff of some changes in a result.
func (j *Job) describe(result *outcome.Result, changes []Change) {
	for _, c := range changes {
		result.Diff += unifiedDiff(j.View.Path(c.Path), c.Old, c.New)
		if c.Note != "" {
			result.UpdateNotes = append(result.UpdateNotes, c.Note)
		}
	}
}

func unifiedDiff(name string, before, after []byte) string {
	clean := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	if !bytes.Equal(clean(before), clean(after)) {
		before, after = clean(before), clean(after)
	}
	// Only difflib keeps a diff short where lines repeat, as checks do, but its time is quadratic.
	const manyLines = 4000
	a, b := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	if len(a) < manyLines && bytes.HasSuffix(before, []byte("\n")) && bytes.HasSuffix(after, []byte("\n")) {
		text, _ := difflib.GetUnifiedDiffString(difflib.UnifiedDiff{A: a, B: b, FromFile: name, ToFile: name, Context: 3})
		return text
	}
	_, text, _ := strings.Cut(string(diff.Diff(name, before, name, after)), "\n")
	return text
}
