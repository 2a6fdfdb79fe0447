package lint

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/checklint"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Readers is what a test's commands will look for in its text.
type Readers struct {
	Prefixes   []string             // of the FileCheck commands that read this file, or one made from it
	FileChecks []*filecheck.Command // those that read this very file, and have to succeed
	Opts       []string             // the *-opt tools, as the commands name them
	Markers    []string             // that the file is split on
	Verifies   bool                 // some command reads expected-* comments

	trusted         []string // the prefixes whose command has to succeed
	commentPrefixes []string
	programs        []string // the first word of each command
	verifiesAsClang bool     // in the wider syntax of clang -verify
	// opaque means that the test runs a script, whose commands could read anything.
	opaque bool
}

// ReadersOf reads a test's commands.
func ReadersOf(t Test) Readers {
	l := newLinter(t)
	l.readCommands()
	return l.Readers
}

func (l *linter) readCommands() {
	l.commentPrefixes = []string{"COM"}
	for _, command := range l.Commands {
		pipelines, err := shell.Parse(command.Text)
		if err != nil { // meant for bash, or about to fail anyway
			l.opaque = true
			l.readWords(llvmflag.Split(command.Text), false)
		}
		l.checkIgnoredFailures(command, pipelines)
		for _, pipeline := range shell.Flatten(pipelines) {
			reprinted := false
			for i, stage := range pipeline.Commands {
				if stage.Group != nil {
					continue // its pipelines are in the list too
				}
				known := len(l.FileChecks)
				program := l.readWords(wordsOf(stage), reprinted)
				if len(l.FileChecks) > known && commandOf(stage).Tool().IsFileCheck() {
					l.checkInput(command, pipeline, i, l.FileChecks[known])
				}
				l.checkShellSubstitution(command, stage)
				reprinted = invocation.ToolAt(program).IsOpt()
				if program == "" {
					l.checkBareEnv(command, pipeline, i)
				}
			}
		}
	}
	// A branch of %if that is off here is on somewhere else.
	for _, step := range l.Script.Steps {
		if strings.Contains(step.Text, "%if") {
			l.opaque = true
		}
	}
}

// readWords notes what one command reads, and returns the name of its program. If its standard
// input is reprinted by a compiler, the comments are gone from it.
func (l *linter) readWords(words []string, reprinted bool) (program string) {
	all := words
	words = withoutPrefixCommands(words)
	negated := slices.ContainsFunc(all[:len(all)-len(words)], isNegation)
	if len(words) == 0 {
		return ""
	}
	program = shell.ProgramName(words[0])
	l.programs = append(l.programs, program)
	l.opaque = l.opaque || runsScripts(words[0])
	readsComments := !reprinted || slices.ContainsFunc(words, l.mayBeThisFile)
	command := invocation.Command(words)
	// FileCheck may be an argument of a wrapper.
	if i := slices.IndexFunc(words, l.isFileCheck); i >= 0 {
		l.readFileCheck(command[i:], negated)
		command = command[:i]
	}
	for _, word := range command {
		if l.toolNamed(word).IsOpt() && !slices.Contains(l.Opts, word) {
			l.Opts = append(l.Opts, word)
		}
	}
	_, verifiesAsClang := command.Flag("verify")
	l.verifiesAsClang = l.verifiesAsClang || verifiesAsClang
	l.Verifies = l.Verifies || readsComments && command.VerifiesDiagnostics()
	if marker := command.SplitMarker(); marker != "" {
		l.Markers = append(l.Markers, marker)
	}
	return program
}

// withoutPrefixCommands drops not and env, with their arguments, from the front of a command.
func withoutPrefixCommands(words []string) []string {
	for len(words) > 0 {
		switch word := words[0]; {
		case word == "-u" && len(words) > 1:
			words = words[2:]
		case word == "env", isNegation(word), strings.HasPrefix(word, "-"),
			strings.HasPrefix(word[prose.WordLength(word):], "="):
			words = words[1:]
		default:
			return words
		}
	}
	return nil
}

func isNegation(word string) bool { return word == "!" || shell.ProgramName(word) == "not" }

// runsScripts reports whether a program is a script, an interpreter, or a substitution or shell
// construct that we cannot see through.
func runsScripts(program string) bool {
	name := strings.TrimRight(shell.ProgramName(program), prose.Digits+".")
	return strings.IndexAny(program, "%$({") == 0 ||
		prose.IndexWord("sh bash zsh python perl ruby node xargs eval lit llvm-lit mlirtest", name) >= 0 ||
		slices.Contains([]string{".sh", ".py", ".pl", ".bat"}, filepath.Ext(program))
}

// mayBeThisFile reports whether a path is the test, or a temporary file that could be made from it.
func (l *linter) mayBeThisFile(path string) bool {
	return filepath.Base(path) == filepath.Base(l.SourcePath()) ||
		strings.Contains(path, filepath.Base(l.SourcePath())+".tmp")
}

// toolNamed returns the tool that a word of a command would run. A flag or the test's own path runs none.
func (l *linter) toolNamed(word string) invocation.Tool {
	if strings.HasPrefix(word, "-") || word == l.SourcePath() {
		return ""
	}
	return invocation.ToolAt(word)
}

func (l *linter) isFileCheck(word string) bool { return l.toolNamed(word).IsFileCheck() }

func (l *linter) readFileCheck(words invocation.Command, negated bool) {
	command, err := words.FileCheck("")
	if err != nil { // flags of another FileCheck, or a mistake that running it will report
		l.opaque = true
		return
	}
	if file := command.CheckFile; filepath.IsAbs(file) && !l.mayBeThisFile(file) &&
		!strings.HasPrefix(file, filepath.Join(filepath.Dir(l.ExecPath()), "Output")) {
		return
	}
	l.commentPrefixes = append(l.commentPrefixes, command.CommentPrefixes...)
	prefixes := prefixesOf(command)
	if !negated && command.CheckFile == l.SourcePath() {
		l.FileChecks = append(l.FileChecks, command)
	}
	if !negated {
		l.trusted = append(l.trusted, prefixes...)
	}
	for _, prefix := range prefixes {
		if prefix != "" && !slices.Contains(l.Prefixes, prefix) {
			l.Prefixes = append(l.Prefixes, prefix)
		}
	}
}

func prefixesOf(command *filecheck.Command) []string {
	if len(command.Prefixes) == 0 {
		return []string{checklint.DefaultPrefix}
	}
	return command.Prefixes
}

// mentions reports whether a word appears in the commands, before or after substitution.
func (l *linter) mentions(word string) bool {
	return slices.ContainsFunc(l.Script.Steps, func(d script.Directive) bool { return prose.IndexWord(d.Text, word) >= 0 }) ||
		slices.ContainsFunc(l.Commands, func(c script.Command) bool { return prose.IndexWord(c.Text, word) >= 0 })
}

// checkBareEnv looks at a stage that runs no program. Printing the environment for a later stage
// or a file is the only use of such an env.
func (l *linter) checkBareEnv(command script.Command, pipeline shell.Pipeline, stage int) {
	env := pipeline.Commands[stage]
	if env.Words[0].Text != "env" || command.Line == 0 {
		return
	}
	at := l.locate("env", command.Pos, command.EndLine)
	switch {
	case stage > 0:
		l.report(BareEnv, at, "this env has no command, so it drops what is piped into it",
			"put the command straight after the variables, with no | before it")
	case len(pipeline.Commands) == 1 && len(env.Redirects) == 0:
		l.report(BareEnv, at, "this env has no command, so it runs nothing and sets nothing",
			"put the command after the variables, or use export to set them for later lines")
	}
}
