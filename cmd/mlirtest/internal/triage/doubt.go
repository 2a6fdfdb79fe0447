package triage

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/internal/invocation"
)

// doubts are the reasons why a test that passes would not show that a report's bug is gone.
type doubts []string

func (d doubts) Error() string {
	return "wrote no test, since one that passes would prove nothing:\n  - " + strings.Join(d, "\n  - ") +
		"\nname the compiler that has the bug with --tool NAME=PATH, or give --command or --snippet;\n" +
		"if you know that today's behaviour is right, add --fixed"
}

// doubtsAbout returns those about a passing test that is made of a reading. own says that it keeps the
// report's checks, and valuesChecked that the program was run before and after the passes.
func (a *adder) doubtsAbout(ctx context.Context, r *reading, own, valuesChecked bool) (d doubts) {
	if r.failed() && !own && a.errorIs == "expected" {
		return nil
	}
	tool := a.origin(r.stages[0])
	if a.report.tellsOfCrash() || r.reported[0].origin == reproducerOrigin {
		d = append(d, "the report tells of a crash, and "+tool+" does not crash")
	}
	if a.report.tellsOfHang() {
		d = append(d, "the report tells of a hang, and "+tool+" does not hang")
	}
	switch {
	case a.report.tellsOfWrongValue() && valuesChecked:
		d = append(d, "the report tells of a wrong result, and "+tool+" gave none on the inputs that were tried")
	case a.report.tellsOfWrongValue():
		d = append(d, "the report tells of a wrong result, and the result of "+tool+" could not be checked by running it")
	case r.runs && !own && !valuesChecked:
		d = append(d, "the report runs the program, and what it prints could not be checked")
	}
	if missed := a.unreachedPasses(ctx, r, own); len(missed) > 0 {
		d = append(d, "the test would not reach "+strings.Join(missed, ", ")+", which the report names")
	}
	return d
}

// unreachedPasses returns the flags of the passes that the report names, and that would not get to see the IR.
func (a *adder) unreachedPasses(ctx context.Context, r *reading, own bool) (missed []string) {
	reached := a.reachedPasses(ctx, r)
	if own { // it has each RUN line that could be run
		for _, reported := range r.reported {
			if c, _, ok := a.vet(ctx, reported, r.variant); ok {
				reached = append(reached, c.passes()...)
			}
		}
	}
	for _, name := range a.namedPasses(ctx, r) {
		isReached := slices.ContainsFunc(reached, func(p pass.Mention) bool { return currentName(p.Name) == currentName(name) })
		if !isReached && !r.has(name) && !slices.Contains(missed, "--"+name) {
			missed = append(missed, "--"+name)
		}
	}
	return missed
}

// reachedPasses leaves out the passes after an error, and those that are nested in an operation that the IR lacks.
func (a *adder) reachedPasses(ctx context.Context, r *reading) (reached []pass.Mention) {
	for n, p := range r.passes() {
		anchor := ""
		if len(p.Anchors) > 0 && !slices.Contains([]string{"builtin.module", "any"}, p.Anchors[len(p.Anchors)-1]) {
			anchor = p.Anchors[len(p.Anchors)-1]
		}
		if (r.failed() || anchor != "") && !hasExpectations(r.text) {
			given, f := a.run(ctx, a.limit, trial{r.prefix(n).with(genericFlag), r.text})
			if f.failed() {
				break
			}
			if anchor != "" && !strings.Contains(given, `"`+anchor+`"`) {
				continue
			}
		}
		reached = append(reached, p)
	}
	return reached
}

// namedPasses returns the passes of the report's commands and of its prose. With --command, only that counts.
func (a *adder) namedPasses(ctx context.Context, r *reading) (names []string) {
	commands := r.reported
	if a.commandFlag == "" {
		commands = slices.Concat(commands, a.report.snippets[r.index].own, a.report.commands)
		names = a.passesInProse(ctx, r)
	}
	for _, c := range commands {
		for _, words := range c.stages {
			for _, argument := range invocation.Command(words).Arguments(nil) {
				if argument.Role == invocation.Pass && !strings.HasPrefix(argument.Name, "print-") {
					names = append(names, argument.Name)
				} else if argument.Role == invocation.Pipeline {
					mentions, _ := pass.Outline(argument.Value) // vet has refused one that cannot be read
					for _, m := range mentions {
						names = append(names, m.Name)
					}
				}
			}
		}
	}
	return names
}

// passesInProse returns what the text calls a pass, and its flags that are passes of the reading's tool.
// If it has no command, any flag may be a pass that the tool lacks.
func (a *adder) passesInProse(ctx context.Context, r *reading) (names []string) {
	for _, m := range regexp.MustCompile(`(?i:\bthe)\s+\W?-{0,2}([a-z][a-z0-9]*(?:-[a-z0-9]+)+)\W?\s+pass\b`).FindAllStringSubmatch(a.report.prose, -1) {
		names = append(names, m[1])
	}
	known := a.passList(ctx, r.stages[0].program)
	hasCommand := len(a.report.commands)+len(a.report.snippets[r.index].own) > 0
	for _, m := range regexp.MustCompile("(?m)(?:^|[\\s`'\"(])(--?([a-z][a-z0-9]+(?:-[a-z0-9]+)*))").FindAllStringSubmatch(a.report.prose, -1) {
		mayBePass := invocation.Command{"mlir-opt", m[1]}.Arguments(nil)[0].RunsPasses() && m[2] != "pass-pipeline"
		if slices.Contains(known, m[2]) || !hasCommand && mayBePass && strings.Contains(m[2], "-") {
			names = append(names, m[2])
		}
	}
	return names
}

// acceptPassing decides on a test that passes. It leaves a note of each doubt that --fixed overrides.
func (a *adder) acceptPassing(ctx context.Context, r *reading, own, valuesChecked bool) error {
	d := a.doubtsAbout(ctx, r, own, valuesChecked)
	if len(d) > 0 && !a.fixed {
		return d
	}
	for _, doubt := range d {
		r.notes = append(r.notes, fmt.Sprintf("%s; taken as right because of --fixed", doubt))
	}
	return nil
}
