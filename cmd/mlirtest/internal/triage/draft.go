package triage

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/verifydiag"
)

func hasExpectations(text string) bool { return len(verifydiag.Parse("", []byte(text))) > 0 }

// checkLine matches a comment that is a FileCheck directive, and captures its prefix.
func checkLine() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*//+[ \t]*([A-Z][A-Z0-9_-]*?)` +
		`(?:-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?:.*\n?`)
}

// checkPrefixes returns the prefixes that a text's checks use.
func checkPrefixes(text string) (prefixes []string) {
	for _, m := range checkLine().FindAllStringSubmatch(text, -1) {
		if !slices.Contains(prefixes, m[1]) {
			prefixes = append(prefixes, m[1])
		}
	}
	return prefixes
}

// keepChecks drops the checks that have none of these prefixes, since nothing would read them.
func keepChecks(text string, prefixes []string) string {
	pattern := checkLine()
	return pattern.ReplaceAllStringFunc(text, func(line string) string {
		if prefix := pattern.FindStringSubmatch(line)[1]; slices.Contains(prefixes, prefix) || isRemark(prefix) {
			return line
		}
		return ""
	})
}

func isRemark(prefix string) bool {
	return slices.Contains([]string{"NOTE", "TODO", "FIXME", "BUG", "COM", "ERROR", "WARNING", "OK"}, prefix)
}

// write leaves the finished test in its file, having run it, and says what kind of test it is.
func (a *adder) write(ctx context.Context, r *reading) (verdict string, err error) {
	draft := testFile{url: cmp.Or(a.url, a.report.url, unreported), body: keepChecks(r.text, nil)}
	draft.comment = strings.TrimSpace(a.report.title + "\n" + cmp.Or(a.url, a.report.url))

	if own, ok := a.ownTest(ctx, r, draft); ok {
		result, err := a.tryTest(ctx, own)
		if err != nil {
			return "", err
		}
		if result.Passed() && r.symptom != harness.WrongOutput {
			return "the report's own checks pass, so this is a regression test", a.acceptPassing(ctx, r, true, r.compared)
		}
		own.known = result.Symptom()
		if own.known != "" {
			return a.recordBug(ctx, own, "the report's own test fails")
		}
	}
	if r.fitness == showsBug {
		draft.runs, draft.known = r.runLines(), r.symptom
		return a.recordBug(ctx, draft, fmt.Sprint("the command ", r.failure))
	}
	var result *harness.Result
	for _, runs := range a.passingRuns(r) {
		draft.runs = runs
		if result, err = a.tryTest(ctx, draft, "--update", "--update-diagnostics"); err != nil {
			return "", err
		}
		if !result.Passed() {
			continue
		}
		valuesChecked := slices.ContainsFunc(runs, func(line string) bool { return strings.Contains(line, " --same-as ") })
		if err := a.acceptPassing(ctx, r, false, valuesChecked); err != nil {
			return "", err
		}
		switch {
		case r.fitness == unparsable:
			return "the tool cannot parse the IR, which the test now expects: " + r.cause +
				"\nif the IR is only out of date, mend it in the report and add it again", nil
		case r.failed():
			return "the tool reports an error, which the test now expects: " + r.cause +
				"\nif that error is the bug, use --error=bug", nil
		}
		if valuesChecked {
			return "the command succeeds and each function behaves as before, so this is a regression test; read its checks", nil
		}
		return "the command succeeds, so this is a regression test\nits checks record today's output, which nothing has shown to be right; read them", nil
	}
	return "", fmt.Errorf("could not write a test that passes:\n%s", excerpt(result.Output, shownMessages))
}

func (a *adder) recordBug(ctx context.Context, draft testFile, what string) (verdict string, err error) {
	result, err := a.tryTest(ctx, draft)
	if err != nil {
		return "", err
	}
	// The first run shows how the test fails, and the second that it does so every time.
	draft.cause = result.Cause()
	if result.FailedAsExpected() && draft.cause != "" {
		if result, err = a.tryTest(ctx, draft); err != nil {
			return "", err
		}
	}
	if !result.FailedAsExpected() {
		return "", fmt.Errorf("%s, but not when it is run again as a test:\n%s", what, excerpt(result.Output, shownMessages))
	}
	verdict = fmt.Sprintf("%s\nrecorded as KNOWN-BUG: %s %s", what, draft.known, draft.url)
	if draft.url == unreported {
		verdict += " (the report has no link; give one with --url)"
	}
	return verdict, nil
}

// running returns a command's RUN line with its runner, if it has one.
func (c command) running() string {
	if !c.runs {
		return c.runLine()
	}
	c.stages = append(slices.Clip(c.stages), stage{program: slices.Concat([]string{self, "mlir-runner"}, c.runner)})
	return c.runLine()
}

// passingRuns returns ways to pin down what a command does today, best first.
func (a *adder) passingRuns(r *reading) [][]string {
	const check = " | FileCheck %s"
	if r.failed() {
		// The last stage is the one that fails, and only the first sees the test's own lines.
		head, last := command{stages: r.stages[:len(r.stages)-1]}, command{stages: r.stages[len(r.stages)-1:]}
		negated := "not " + last.runLine() + " 2>&1" + check
		if len(head.stages) > 0 {
			return [][]string{{head.runLine() + " | " + negated}}
		}
		return [][]string{{last.with("--verify-diagnostics").runLine()}, {negated}}
	}
	var values []string
	if r.compared && (r.runs || a.report.tellsOfWrongValue()) {
		values = r.comparison(nil)
	}
	return slices.CompactFunc([][]string{
		append([]string{r.running() + check}, values...),
		append([]string{r.runLine() + check}, values...),
		{r.runLine() + check}, // some function cannot be compared
		{r.runLine()},         // it prints nothing
	}, slices.Equal)
}

// ownTest returns the test that a snippet is already, if it has checks or expectations.
func (a *adder) ownTest(ctx context.Context, r *reading, draft testFile) (_ testFile, ok bool) {
	present := checkPrefixes(r.text)
	var used []string
	for _, reported := range r.reported {
		c, _, ok := a.vet(ctx, reported, r.variant)
		if !ok {
			continue
		}
		c = fit(c, r.text).command
		if reported.negated {
			c = c.without("verify-diagnostics")
		}
		line := c.running()
		if reported.negated {
			line = "not " + line
		}
		if prefixes, flags := reported.checks(present); prefixes != nil {
			if reported.merged {
				line += " 2>&1"
			}
			line += " | FileCheck %s" + flags
			used = append(used, prefixes...)
		}
		if !slices.Contains(draft.runs, line) {
			draft.runs = append(draft.runs, line)
		}
	}
	draft.body = keepChecks(r.text, used)
	return draft, draft.runs != nil && (used != nil || hasExpectations(r.text))
}

// checks returns the prefixes of a command's FileCheck that are present, and its flags for them.
func (c reportedCommand) checks(present []string) (prefixes []string, flags string) {
	var kept []string
	for _, flag := range c.checker {
		switch name, value, _ := invocation.SplitFlag(flag); name {
		case "check-prefix", "check-prefixes":
			prefixes = append(prefixes, strings.Split(value, ",")...)
		case "implicit-check-not", "match-full-lines", "strict-whitespace", "enable-var-scope", "allow-empty", "ignore-case":
			kept = append(kept, flag)
		}
	}
	if prefixes == nil {
		prefixes = []string{"CHECK"}
	}
	prefixes = slices.DeleteFunc(prefixes, func(prefix string) bool { return !slices.Contains(present, prefix) })
	if len(prefixes) == 0 {
		return nil, ""
	}
	if !slices.Equal(prefixes, []string{"CHECK"}) {
		kept = append(kept, "--check-prefixes="+strings.Join(prefixes, ","))
	}
	return prefixes, strings.ReplaceAll(strings.TrimRight(" "+quoteAll(kept), " "), "%", "%%")
}
