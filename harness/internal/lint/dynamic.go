package lint

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// statusNotFound is how a shell exits when it cannot find a command.
const statusNotFound = 127

const xfailFix = "correct the command, or use REQUIRES if it works only on some machines"

// Dynamic returns the failures in a run that the test expected, with not or with XFAIL, but that
// came about before the tool did any work. expectedToFail says whether an XFAIL line holds.
func Dynamic(t Test, run *shell.Result, expectedToFail bool) []Finding {
	var l *linter // few runs have findings, so spare the others its cost
	report := func(command script.Command, expecter string, m *mishap, fix string) {
		if l == nil {
			l = newLinter(t)
		}
		l.checks.Findings = append(l.checks.Findings, Finding{
			Rule: HiddenFailure, Span: l.locate(m.word, command.Pos, command.EndLine),
			Message: expecter + " is satisfied only because " + m.cause, Fix: cmp.Or(m.fix, fix), Unchecked: m.isGap,
		})
	}
	for i := range run.Lines {
		line := &run.Lines[i]
		for _, pipeline := range line.Pipelines {
			for j := range pipeline.Stages {
				if m := negatedMishap(&pipeline.Stages[j]); m != nil && line.Line != 0 {
					report(line.Command, "not", m, "correct the command, or check its message with 2>&1 | FileCheck %s")
				}
			}
		}
	}
	if line, pipeline := run.Failure(); expectedToFail && pipeline != nil && line.Line != 0 {
		// A known bug's own line says which failure it expects.
		if m := firstMishap(pipeline.Stages); m != nil && (m.fix == "" || !t.HasKnownBug) {
			report(line.Command, "XFAIL", m, xfailFix)
		}
	}
	if expectedToFail && run.Lines == nil && run.Status == statusNotFound && len(t.Script.XFail) > 0 {
		// An external shell does not say which command it was.
		xfail := t.Script.XFail[0]
		report(script.Command{Pos: xfail.Pos}, "XFAIL", &mishap{cause: "the shell cannot find a command"}, xfailFix)
	}
	if l == nil {
		return nil
	}
	return l.checks.Result(l.file)
}

// negatedMishap returns the mishap that satisfied a stage's not, or nil.
func negatedMishap(stage *shell.Stage) *mishap {
	if !stage.Negated || stage.Status != 0 {
		return nil
	}
	// What a later stage or a file takes is not in Stderr: the test looks at it.
	unread := stage.Stderr.Bytes()
	if len(unread) == 0 {
		unread = stage.Discarded.Bytes()
	}
	return findMishap(stage, unread)
}

// A mishap is a failure that says nothing about the input.
type mishap struct {
	word  string // to point at
	cause string
	fix   string // if the usual one does not help
	isGap bool   // it is something that our own compiler lacks
}

// Mishap returns the reason why a command that printed these messages never got to its work, or "".
func Mishap(stage *shell.Stage, messages []byte) string {
	if m := findMishap(stage, messages); m != nil {
		return m.cause
	}
	return ""
}

func firstMishap(stages []shell.Stage) *mishap {
	for i := range stages {
		stage := &stages[i]
		if stage.Status == 0 {
			continue
		}
		output := stage.Stderr.Bytes()
		if len(output) == 0 && i+1 < len(stages) {
			output = stages[i+1].Stdin.Bytes() // after 2>&1
		}
		if m := findMishap(stage, output); m != nil {
			return m
		}
	}
	return nil
}

// findMishap tells from a command's status and messages whether it never got to its work.
func findMishap(stage *shell.Stage, messages []byte) *mishap {
	if len(stage.Args) == 0 {
		return nil
	}
	program := shell.ProgramName(stage.Args[0])
	if stage.NotFound {
		return &mishap{word: program, cause: "there is no command " + program}
	}
	if stage.BadRedirect {
		return &mishap{word: program, cause: "a redirection of " + program + " cannot be opened"}
	}
	if stage.RawStatus == 0 {
		return nil
	}
	// A tool rejects its command line before it says much else.
	const window = 4 << 10
	for line := range bytes.Lines(messages[:min(len(messages), window)]) {
		text := string(line)
		if stage.RawStatus == statusNotFound && strings.Contains(text, "not found") {
			return &mishap{word: program, cause: program + " cannot find a command: " + strings.TrimSpace(text)}
		}
		if flag := rejectedFlag(text, stage.Args[1:]); flag != "" {
			return &mishap{word: flag, cause: program + " does not know " + flag, isGap: isOurCompiler(stage)}
		}
	}
	if isOurCompiler(stage) {
		return findGap(program, string(messages[:min(len(messages), window)]))
	}
	return nil
}

// refusals are how common command-line parsers, and MLIR's pass pipelines, reject a name.
var refusals = [...]string{
	"unknown command line argument", "unknown argument", "unknown option", "unknown flag", "unknown shorthand flag",
	"unrecognized option", "unrecognized argument", "unrecognized command-line option", "invalid option",
	"illegal option", "unexpected argument", "flag provided but not defined", "no such option",
	"does not refer to a registered pass", "unknown pass name", "cannot find option named",
}

// rejectedFlag returns the part of the arguments that a message refuses, or "". A diagnostic about
// the input may use the same words, so the message has to name something on the command line.
func rejectedFlag(message string, args []string) string {
	lower := strings.ToLower(message)
	for _, refusal := range refusals {
		i := strings.Index(lower, refusal)
		if i < 0 || len(lower) != len(message) {
			continue
		}
		// The name follows the phrase, or else stands straight before it.
		isSeparator := func(r rune) bool { return r > 0x7F || !prose.IsWordByte(byte(r)) }
		names := strings.FieldsFunc(message[i+len(refusal):], isSeparator)
		before := strings.FieldsFunc(message[:i], isSeparator)
		if strings.HasPrefix(refusal, "does") {
			names = before[max(0, len(before)-1):]
		}
		for _, name := range names[:min(len(names), 3)] {
			if flag := flagNamed(strings.TrimLeft(name, "-"), args); flag != "" {
				return flag
			}
		}
	}
	return ""
}

// flagNamed finds a name among the flags and their values, and returns it as it is written there.
func flagNamed(name string, args []string) string {
	for i, arg := range args {
		isFlag := strings.HasPrefix(arg, "-")
		flag, value, _ := strings.Cut(arg, "=")
		switch {
		case isFlag && name != "" && strings.TrimLeft(flag, "-") == name:
			return flag
		case isFlag && prose.IndexWord(value, name) >= 0,
			!isFlag && i > 0 && strings.HasSuffix(args[i-1], "pipeline") && prose.IndexWord(arg, name) >= 0:
			return name
		}
	}
	return ""
}
