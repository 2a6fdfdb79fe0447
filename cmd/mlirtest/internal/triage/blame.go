package triage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/compare"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/verifydiag"
)

const blameUsage = `Usage: mlirtest blame [flags] -- COMMAND

Names the first pass of COMMAND that crashes, hangs, fails, leaves invalid IR or changes what
the program computes. Exits with 1 if there is one, and with 2 if there is none but the
program could not be run.
`

// Blame is the verb that names the guilty pass.
func Blame(ctx context.Context, host *harness.Host, call *tool.Call) int {
	s := newSession(host, call)
	return s.start(ctx, blameUsage, func(ctx context.Context, words []string) (int, error) {
		t, _, err := s.typedTrial(ctx, words)
		if err != nil {
			return 0, err
		}
		s.note("testing %s", s.origin(t.stages[0]))
		found := s.blame(ctx, t)
		switch {
		case ctx.Err() != nil:
			return 0, nil
		case found.symptom == unrunnable:
			return 0, errors.New(found.cause)
		case found.symptom == harness.Error && (found.guilty == beforePasses || isWrongCall(found.stderr)):
			return 0, fmt.Errorf("the command fails before any pass runs:\n%s", excerpt(found.stderr, shownMessages))
		}
		s.printf("%s", found.explain())
		if found.failed() {
			return exitFound, nil
		}
		if found.compared == 0 {
			return int(compare.Unknown), nil
		}
		return 0, nil
	})
}

// The values of finding.guilty that are no pass.
const (
	beforePasses = -1
	afterPasses  = -2
)

// A finding is what blame learns.
type finding struct {
	bug                              // its command ends with the guilty pass
	guilty        int                // the index of the pass
	total         int                // how many passes there are
	invalid       bool               // the pass itself succeeds, and the verifier fails
	before, after string             // the IR around the pass, if there is any
	compared      int                // how many passes had a function run on both sides
	skipped       []compare.Function // those that could not be compared
}

// blame runs longer and longer prefixes of the passes, on each part of the input.
func (s *session) blame(ctx context.Context, t trial) finding {
	var found finding
	for _, part := range t.parts() {
		earlier := found
		found = s.blamePasses(ctx, part)
		if found.failed() {
			break
		}
		found.compared, found.skipped = max(found.compared, earlier.compared), append(earlier.skipped, found.skipped...)
	}
	// The prefixes leave out some flags and tools, which may excuse an error or cause a failure.
	if !found.failed() {
		if _, f := s.run(ctx, s.limit, t); f.failed() {
			found.bug, found.guilty = bug{trial: t, failure: f}, afterPasses
		}
	} else if found.symptom == harness.Error && t.has("verify-diagnostics") {
		if _, f := s.run(ctx, s.limit, t); !f.failed() {
			found.failure = failure{}
		}
	}
	return found
}

// parts undoes --split-input-file. Each part keeps its line numbers.
func (t trial) parts() (parts []trial) {
	if !t.has("split-input-file") {
		return []trial{t}
	}
	marker := verifydiag.DefaultMarker
	for _, a := range t.stages[0].args {
		if a.flag() == "split-input-file" {
			if _, value, _ := invocation.SplitFlag(a.words[0]); value != "" {
				marker = value
			}
		}
	}
	for _, chunk := range verifydiag.Split(io.Discard, "", []byte(t.text), marker) {
		parts = append(parts, trial{t.without("split-input-file"), strings.Repeat("\n", chunk.Line-1) + string(chunk.Text)})
	}
	return parts
}

func (s *session) blamePasses(ctx context.Context, t trial) finding {
	whole := t.without("verify-diagnostics", "verify-each", "verify-execution")
	found := finding{total: len(whole.passes())}
	// The input is the first oracle. Until it can be run, so is the output of the latest pass.
	var oracles [2]*oracle
	oracles[0] = s.newOracle(ctx, s.limit, t, nil)
	for n := 0; n <= found.total && ctx.Err() == nil; n++ {
		t.command = whole.prefix(n)
		found.trial, found.guilty, found.before = t, n-1, found.after
		found.after, found.failure = s.run(ctx, s.limit, t)
		if found.failed() {
			if found.symptom == harness.Error && n > 0 {
				found.after, found.invalid = s.unverifiedOutput(ctx, t)
			}
			return found
		}
		shot := s.snapshot(ctx, s.limit, t, found.after)
		if shot.module == nil && n > 0 && s.rejectsOwnOutput(ctx, &found) {
			return found
		}
		if n == 0 && oracles[0] != nil {
			continue
		}
		complete := found.consult(ctx, oracles[:], shot)
		if found.failed() {
			return found
		}
		if !complete && shot.module != nil {
			oracles[1] = shot.oracle(s.effort)
		}
	}
	return found
}

// consult compares a pass's output with each oracle in turn, and records what they find.
// It reports whether one of them could run every function.
func (f *finding) consult(ctx context.Context, oracles []*oracle, shot snapshot) (complete bool) {
	compared := false
	for _, o := range oracles {
		report, wrong := o.judge(ctx, shot)
		if wrong.failed() {
			f.bug = bug{trial{shot.command, f.text}, wrong, o.source}
			return false
		}
		compared = compared || report.ComparedAny()
		if o != nil && shot.module != nil {
			f.skipped = slices.DeleteFunc(slices.Clone(report.Functions), func(f compare.Function) bool { return f.Outcome == compare.Same })
		}
		complete = report.Outcome() == compare.Same
		if complete {
			break
		}
	}
	if compared {
		f.compared++
	}
	return complete
}

// unverifiedOutput returns what a failing trial prints when the verifier is off, if it then succeeds.
func (s *session) unverifiedOutput(ctx context.Context, t trial) (output string, ok bool) {
	t.command = t.with("--verify-each=false")
	output, f := s.run(ctx, s.limit, t)
	return output, !f.failed()
}

// rejectsOwnOutput gives a pass's output back to the tool, and records the failure if there is one.
func (s *session) rejectsOwnOutput(ctx context.Context, found *finding) bool {
	last := found.stages[len(found.stages)-1]
	flags := slices.DeleteFunc(slices.Clone(last.args), func(a arg) bool { return a.kind != flagArg })
	again := stage{program: last.program, args: flags}
	t := found.trial
	t.stages = append(slices.Clip(t.stages), again)
	_, f := s.run(ctx, s.limit, t)
	if f.symptom == harness.Error {
		found.bug, found.invalid = bug{trial: t, failure: f}, true
	}
	return found.invalid
}

// How many lines of a tool's messages, and of IR, a finding shows.
const (
	shownMessages = 12
	shownIR       = 200
)

// guiltyPass returns the name of the pass, or "" if none is to blame.
func (f finding) guiltyPass() string {
	if f.guilty < 0 {
		return ""
	}
	return f.passes()[f.guilty].Name
}

// headline says in a line or three who did what.
func (f finding) headline() string {
	what := fmt.Sprint(f.failure)
	if f.invalid {
		what = "leaves invalid IR: " + f.cause
	}
	switch f.guilty {
	case beforePasses:
		return "with no passes at all, the tool " + what
	case afterPasses:
		return "each pass succeeds, but the whole command " + what
	}
	culprit := f.passes()[f.guilty]
	culprit.Anchors = nil
	return fmt.Sprintf("pass '%s' (%d of %d) %s", pass.Join([]pass.Mention{culprit}), f.guilty+1, f.total, what)
}

func (f finding) explain() string {
	var text strings.Builder
	if !f.failed() {
		if f.compared == 0 {
			text.WriteString("no pass fails, but no function could be compared, so a wrong value would not show\n")
		} else {
			fmt.Fprintf(&text, "no pass is to blame; the program was run after %d of the %d\n", f.compared, f.total)
		}
		for _, skip := range f.skipped {
			fmt.Fprintf(&text, "  could not run %v\n", skip)
		}
		return text.String()
	}
	fmt.Fprintln(&text, f.headline())
	if f.stderr != "" {
		fmt.Fprintf(&text, "\nThe tool says:\n%s", excerpt(f.stderr, shownMessages))
	}
	name := f.guiltyPass()
	if name != "" && f.after != "" {
		fmt.Fprintf(&text, "\n%s", f.diff())
	} else if name != "" {
		fmt.Fprintf(&text, "\nThe pass was given:\n%s", excerpt(f.before, shownIR))
	}
	return text.String()
}
