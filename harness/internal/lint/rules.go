package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// Rule is a kind of finding. Users store its name, in waivers and baselines.
type Rule = checklint.Rule

// The rules. [Rules] describes them.
const (
	CheckSyntax            = checklint.CheckSyntax
	UnusedPrefix           = checklint.UnusedPrefix
	RunSyntax         Rule = "run-syntax"
	ExpectedSyntax    Rule = "expected-syntax"
	UnusedExpected    Rule = "unused-expected"
	SplitMarker       Rule = "split-marker"
	UnknownFeature    Rule = "unknown-feature"
	BareEnv           Rule = "bare-env"
	WaiverSyntax      Rule = "waiver-syntax"
	InvalidTest       Rule = "invalid-test"
	LiteralRegex      Rule = "literal-regex"
	MatchesAnything   Rule = "matches-anything"
	EmptyInput        Rule = "empty-input"
	SelfMatch         Rule = "self-match"
	IgnoredFailure    Rule = "ignored-failure"
	ShellSubstitution Rule = "shell-substitution"

	HiddenFailure    Rule = "hidden-failure"
	UncheckedChange  Rule = "unchecked-change"
	UnknownOperation Rule = "unknown-operation"
	SourceName       Rule = "source-name"
	MisplacedNot     Rule = "misplaced-not"
)

// A Description says what a rule is for.
type Description struct {
	Rule    Rule
	Summary string
	Reach   Reach
}

// Reach says how many of a rule's findings show without a run.
type Reach int

// The reaches.
const (
	WithoutRun Reach = iota // all of them
	MoreWithRun
	OnlyWithRun
)

// Rules describes every rule of lint and audit.
func Rules() []Description {
	return []Description{
		{CheckSyntax, "A FileCheck directive with a slip in it", WithoutRun},
		{UnusedPrefix, "Checks that no FileCheck command reads", WithoutRun},
		{RunSyntax, "A slip in RUN, REQUIRES, XFAIL or their kin", WithoutRun},
		{ExpectedSyntax, "An expected-* comment with a slip in it", WithoutRun},
		{UnusedExpected, "Expectations that no command verifies", WithoutRun},
		{SplitMarker, "A line that is nearly the split marker", WithoutRun},
		{UnknownFeature, "A feature that the suite never defines", WithoutRun},
		{BareEnv, "An env that runs nothing", WithoutRun},
		{WaiverSyntax, "A waiver that names no rule", WithoutRun},
		{InvalidTest, "A test that cannot be read, or has no commands", WithoutRun},
		{LiteralRegex, "A CHECK-NOT with a regular expression outside double braces", WithoutRun},
		{MatchesAnything, "Checks that any output satisfies", WithoutRun},
		{SelfMatch, "Checks that read their own file", MoreWithRun},
		{IgnoredFailure, "A check whose failure does not fail the test", WithoutRun},
		{ShellSubstitution, "$( ) in a RUN line that does not expand it", WithoutRun},
		{EmptyInput, "Checks that are given nothing to read", MoreWithRun},
		{HiddenFailure, "not or XFAIL, satisfied by a missing tool, flag or dialect", OnlyWithRun},
		{UncheckedChange, "A function that the passes change, whose checks also hold without them", OnlyWithRun},
		{UnknownOperation, "A CHECK-NOT for an operation that the tool does not know", OnlyWithRun},
		{SourceName, "A CHECK-NOT with a value's name that the tool does not print", OnlyWithRun},
		{MisplacedNot, "A CHECK-NOT that does not look where its text would be", OnlyWithRun},
	}
}

func ruleNames() (names []string) {
	for _, d := range Rules() {
		names = append(names, string(d.Rule))
	}
	return names
}

// ParseRule returns the rule of this name. The error suggests another.
func ParseRule(name string) (Rule, error) {
	if slices.Contains(ruleNames(), name) {
		return Rule(name), nil
	}
	return "", fmt.Errorf("there is no rule '%s'; %s", name, ruleHint(name))
}

func ruleHint(name string) string {
	if nearest, ok := suggest.Nearest(name, ruleNames()); ok {
		return "did you mean " + nearest + "?"
	}
	return "name one of " + strings.Join(ruleNames(), ", ")
}

func (l *linter) checkWaiver(c checklint.Comment) bool {
	if c.Word != checklint.WaiverName {
		return false
	}
	if rule, ok := checklint.WaivedRule(c.Body); ok && !slices.Contains(ruleNames(), string(rule)) {
		l.report(WaiverSyntax, c.Span(len(c.Body)), "this waiver names no rule, so it waives nothing", ruleHint(string(rule)))
	}
	return true
}
