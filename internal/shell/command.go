package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/python"
)

// refusal is the reason why the shell will not run a command. It fails the test, where any
// other error leaves the test without a verdict.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// job is a stage that is ready to run.
type job struct {
	*Stage
	words    []Word // the name and arguments, past any prefixes
	negation negation
	hasEnv   bool
	// direct is set behind a `not` that is given by path, which knows no builtins.
	direct bool
	run    tool.Func // nil for a child process
	group  groupRun
	streams
}

// prepare works out what a command means, and opens its files.
func (sh *shell) prepare(j *job, inPipeline bool) (err error) {
	j.Dir, j.Env = sh.Dir, sh.Env
	if j.Group != nil {
		j.Args = []string{groupName}
		return sh.redirect(j)
	}
	if j.words, err = sh.expandFileContents(j.Words); err != nil {
		return err
	}
	if err := sh.takePrefixes(j); err != nil {
		return err
	}
	j.Args = sh.expandGlobs(j.words)
	name := j.Args[0]
	if builtin := shellBuiltin(name); builtin != nil && !j.direct && (name != "echo" || !inPipeline) {
		switch {
		case j.hasEnv:
			return refuse("Error: 'env' cannot call '%s'", name)
		case j.negation.expectsCrash():
			return refuse("Error: 'not --crash' cannot call '%s'", name)
		case inPipeline:
			return refuse("Unsupported: '%s' cannot be part of a pipeline", name)
		}
		return builtin(sh, j)
	}
	if err := sh.redirect(j); err != nil {
		return err
	}
	return sh.resolve(j)
}

// takePrefixes consumes the assignments, env, not and ! that start a command.
func (sh *shell) takePrefixes(j *job) error {
	for {
		name, rest := j.words[0].Text, j.words[1:]
		switch {
		case name == "env":
			j.hasEnv = true
			if j.Env, rest = editEnv(j.Env, rest); rest == nil {
				j.words = j.words[:1]
				return nil
			}
		case isAssignment(name) && len(rest) > 0:
			j.Env = withVariable(j.Env, name)
		case name == "!":
			j.negation.prefixes += string(prefixBang)
		case name == "not", sh.isOwnNot(name, j.Env):
			// Running it here rather than as a tool lets its command run in process too.
			j.direct = j.direct || name != "not"
			j.negation.byTool = j.direct
			if len(rest) > 0 && rest[0].Text == "--crash" {
				j.negation.prefixes += string(prefixCrash)
				j.Env, rest = CrashEnv(j.Env), rest[1:]
			} else {
				j.negation.prefixes += string(prefixNot)
			}
		default:
			return nil
		}
		if len(rest) == 0 {
			return refuse("Error: '%s' requires a subcommand", name)
		}
		j.words, j.Negated = rest, j.negation.prefixes != ""
	}
}

// isAssignment reports whether a word has the form NAME=value.
func isAssignment(word string) bool {
	name, _, found := strings.Cut(word, "=")
	isForeign := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return found && name != "" && !ascii.IsDigit(name[0]) && !strings.ContainsFunc(name, isForeign)
}

// isOwnNot reports whether a path leads to the in-process `not`.
func (sh *shell) isOwnNot(name string, env []string) bool {
	return ProgramName(name) == "not" &&
		sh.Resolve(name, sh.Dir, sh.searchPath(env)).Func != nil
}

// resolve finds the function or the file that runs a job.
func (sh *shell) resolve(j *job) error {
	name := j.Args[0]
	program := Program{Func: sh.filterBuiltin(name)}
	if program.Func == nil || j.direct && name != "env" {
		program = sh.Resolve(name, sh.Dir, sh.searchPath(j.Env))
	}
	if program.Path != "" && (program.Func == nil || sh.limits.any()) {
		j.Path = program.Path
		return nil
	}
	j.run = program.Func
	if j.run == nil {
		j.NotFound = true
		return refuse("%s: command not found", python.Repr(name))
	}
	// cd accepts any directory, and leaves it to the next process to fail.
	if sh.Dir != sh.firstDir {
		sh.observe(sh.Dir, false)
		if _, err := os.Stat(sh.Dir); err != nil {
			return cannotStart(name, err)
		}
	}
	return nil
}

func cannotStart(program string, err error) error {
	return refuse("Could not create process (%s) due to %s", program, python.OSError(err))
}

// expandFileContents replaces each %{readfile:NAME} by the text that the file has now.
func (sh *shell) expandFileContents(words []Word) ([]Word, error) {
	if !slices.ContainsFunc(words, func(w Word) bool { return strings.Contains(w.Text, readFileOpening) }) {
		return words, nil
	}
	words = slices.Clone(words)
	for i := range words {
		var err error
		if words[i].Text, err = sh.withFileContents(words[i].Text); err != nil {
			return nil, err
		}
	}
	return words, nil
}

// withFileContents expands the files in one text, or returns it unchanged with an error.
func (sh *shell) withFileContents(text string) (string, error) {
	var failure error
	expanded := replaceReadFiles(text, func(name string) string {
		path := within(sh.Dir, name)
		sh.observe(path, false)
		contents, err := readSmallFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			err = refuse("File specified in readfile substitution does not exist: %s", path)
		}
		if failure == nil {
			failure = err
		}
		return string(contents)
	})
	if failure != nil {
		return text, failure
	}
	return expanded, nil
}

// readSmallFile reads a file whose text is to be a part of a command.
func readSmallFile(path string) ([]byte, error) {
	const limit = 16 << 20
	if info, err := os.Stat(path); err == nil && path != os.DevNull && (!info.Mode().IsRegular() || info.Size() > limit) {
		return nil, refuse("File specified in readfile substitution is not a regular file of at most %d MiB: %s", limit>>20, path)
	}
	return os.ReadFile(path)
}

const readFileOpening = "%{readfile:"

func replaceReadFiles(text string, value func(name string) string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, readFileOpening)
		name, rest, found := strings.Cut(rest, "}")
		if !found {
			return out.String() + text
		}
		out.WriteString(before + value(name))
		text = rest
	}
}
