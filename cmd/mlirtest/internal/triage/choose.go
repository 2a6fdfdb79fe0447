package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/invocation"
)

// A fitness says how good a reading of a report is.
type fitness int

const (
	unusable   fitness = iota // the tool lacks a flag, a dialect or an operation
	unparsable                // which may be right, but more often the IR is a fragment or is out of date
	ordinary
	showsBug
)

// A reading is one snippet of a report with one command, and what came of running them.
type reading struct {
	bug
	fitness  fitness
	index    int               // of the snippet
	reported []reportedCommand // more than one for a test with several RUN lines
	variant  int               // which stand-in ran
	notes    []string
	compared bool // values were compared
}

// The most snippets and commands that are tried.
const mostSnippets, mostCommands = 8, 8

// choose returns the first reading that shows a bug, or else the first of the fittest.
func (a *adder) choose(ctx context.Context) (best *reading, err error) {
	order := a.report.ranked()
	if a.snippetFlag > 0 {
		order = []int{a.snippetFlag - 1}
	}
	for rank, index := range order[:min(len(order), mostSnippets)] {
		commands, err := a.commandsFor(ctx, a.report.snippets[index])
		if err != nil {
			return nil, err
		}
		for i := range commands[:min(len(commands), mostCommands)] {
			r := a.read(ctx, index, commands[i:], rank == 0)
			if r != nil && (best == nil || r.fitness > best.fitness) {
				best = r
			}
			if ctx.Err() != nil || best != nil && best.fitness == showsBug {
				return best, nil
			}
		}
	}
	switch {
	case best == nil:
		return nil, errors.New("the report's command uses no known compiler tool that is installed; " +
			"name one with --tool NAME=PATH, or give --command")
	case best.fitness == unusable:
		return nil, fmt.Errorf("%s cannot run this report:\n%sname a compiler that can with --tool %s=PATH, or give --command",
			a.origin(best.stages[0]), excerpt(cmp.Or(best.stderr, best.cause), 3), best.reported[0].stages[0][0])
	}
	return best, nil
}

func (a *adder) commandsFor(ctx context.Context, s snippet) ([]reportedCommand, error) {
	if a.commandFlag != "" {
		given := appendCommands(nil, a.commandFlag+" -o -", "--command", false)
		if words := strings.Fields(a.commandFlag); given == nil && len(words) == 1 && looksLikeCompiler(words[0]) {
			given = []reportedCommand{{stages: [][]string{{invocation.BaseName(words[0])}}, origin: "--command"}}
		}
		if given == nil {
			return nil, errors.New("--command must run a tool such as mlir-opt; name your own with --tool mlir-opt=PATH")
		}
		return given, nil
	}
	if commands := slices.Concat(s.own, a.report.commands); len(commands) > 0 {
		return commands, nil
	}
	return []reportedCommand{a.guessCommand(ctx, s)}, nil
}

// read runs a snippet under the first of some commands, with each stand-in for its tool until
// one can do it. It returns nil if there is none.
func (a *adder) read(ctx context.Context, index int, commands []reportedCommand, likeliest bool) (best *reading) {
	s := a.report.snippets[index]
	for variant := 0; best == nil || best.fitness < ordinary; variant++ {
		c, notes, ok := a.vet(ctx, commands[0], variant)
		if !ok {
			break
		}
		r := &reading{index: index, reported: commands[:1], variant: variant, notes: notes}
		if commands[0].origin == runLineOrigin {
			r.reported = s.own
		}
		r.trial = fit(c, s.text)
		a.observe(ctx, r, commands[1:])
		if text := a.qualifyOperations(r.text); strings.Contains(r.stderr, "' is unknown") && text != r.text {
			r.trial, r.notes = fit(c, text), append(r.notes, "gave the operations of the old standard dialect today's names")
			a.observe(ctx, r, commands[1:])
		}
		r.fitness = a.assess(ctx, r, likeliest)
		if best == nil || r.fitness > best.fitness {
			best = r
		}
	}
	return best
}

// fit gives a command the flags that a snippet plainly needs, and which reports often leave out.
func fit(c command, text string) trial {
	text = withoutDirectives(text)
	if !c.stages[0].printsIR() {
		return trial{c, text}
	}
	first := command{stages: c.stages[:1]}
	if !hasExpectations(text) {
		first = first.without("verify-diagnostics")
	} else if !first.has("verify-diagnostics") {
		first = first.with("--verify-diagnostics")
	}
	if usesPlaceholders(text) && !first.has("allow-unregistered-dialect") {
		first = first.with("--allow-unregistered-dialect")
	}
	if strings.Contains(text, "// -----\n") && !first.has("split-input-file") {
		first = first.with("--split-input-file")
	}
	c.stages = slices.Concat(first.stages, c.stages[1:])
	return trial{c, text}
}

// usesPlaceholders reports whether a text has the made-up operations that tests use to keep a value alive.
func usesPlaceholders(text string) bool {
	const name = `\w+|(?:foo|ext|dummy|some|unknown|unregistered|my)\w*\.[\w.]+|test\.[\w.]+`
	return regexp.MustCompile(`"(?:` + name + `)"\s*\(`).MatchString(text)
}

// observe runs a reading. Others are the report's further commands.
func (a *adder) observe(ctx context.Context, r *reading, others []reportedCommand) {
	_, r.failure = a.run(ctx, a.limit, r.trial)
	for r.failed() && r.symptom != harness.Hang && len(r.stages) > 1 { // end at the stage that fails
		shorter := trial{command{stages: r.stages[:len(r.stages)-1]}, r.text}
		_, f := a.run(ctx, a.limit, shorter)
		if !f.failed() {
			break
		}
		r.trial, r.failure = shorter, f
	}
	if r.failed() || !r.stages[0].printsIR() {
		return
	}
	if found := a.blame(ctx, r.trial); found.symptom == harness.WrongOutput {
		r.bug = found.bug
		r.notes = append(r.notes, fmt.Sprintf("the pass to blame is %s, so the test ends there", found.guiltyPass()))
		return
	}
	// A report may show a program that we cannot run at first, with and without the guilty pass.
	for _, other := range others {
		if baseline, _, ok := a.vet(ctx, other, r.variant); ok && r.runs && baseline.runs {
			if b, _ := a.check(ctx, a.limit, r.trial, &baseline); b.symptom == harness.WrongOutput {
				r.bug = b
				return
			}
		}
	}
	_, r.compared = a.check(ctx, a.limit, r.trial, nil)
}

func (a *adder) assess(ctx context.Context, r *reading, likeliest bool) fitness {
	switch r.symptom {
	case "":
		return ordinary
	case unrunnable:
		return unusable
	case harness.Crash, harness.Hang, harness.WrongOutput:
		return showsBug
	}
	isBug := a.errorIs == "bug" || a.errorIs == "" && !a.report.tellsOfCrash() && strings.Contains(a.report.prose, r.cause)
	if lacksFeature(r.stderr) && !isBug {
		return unusable
	}
	plain := trial{r.prefix(0).without("verify-diagnostics"), r.text}
	_, unaided := a.run(ctx, a.limit, plain)
	switch {
	case isBug && (likeliest || !unaided.failed()):
		return showsBug
	case hasExpectations(r.text):
		return ordinary
	case unaided.failed() && a.parse(r.text) == nil:
		return unparsable
	case !unaided.failed() && a.errorIs == "":
		if _, invalid := a.unverifiedOutput(ctx, r.trial); invalid {
			r.notes = append(r.notes, "a pass leaves invalid IR")
			return showsBug
		}
	}
	return ordinary
}

// lacksFeature reports whether a tool's errors are about itself, and not about its input.
func lacksFeature(stderr string) bool {
	return isWrongCall(stderr) ||
		containsAny(stderr, "' is unknown", "not found for custom op", "unregistered dialect", "unregistered operation")
}
