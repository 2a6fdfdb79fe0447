package lint

import (
	"os"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// This file has the rules about how a RUN line joins its commands.

func wordsOf(stage shell.Command) []string {
	words := make([]string, len(stage.Words))
	for i, word := range stage.Words {
		words[i] = word.Text
	}
	return words
}

func commandOf(stage shell.Command) invocation.Command { return withoutPrefixCommands(wordsOf(stage)) }

// redirectsOutput reports whether a stage sends its standard output to a file.
func redirectsOutput(stage shell.Command) bool {
	return slices.ContainsFunc(stage.Redirects, func(r shell.Redirect) bool {
		return r.FD <= 1 && (r.Op == ">" || r.Op == ">>" || r.Op == "&>")
	})
}

// PipesErrors reports whether a stage sends its standard error where its output goes.
func PipesErrors(stage shell.Command) bool {
	return slices.ContainsFunc(stage.Redirects, func(r shell.Redirect) bool { return r.FD == 2 && r.Op == ">&" })
}

// checkIgnoredFailures looks for a check whose status is lost before the end of its line.
func (l *linter) checkIgnoredFailures(command script.Command, list []shell.Pipeline) {
	if command.Line == 0 || strings.Contains(command.Text, "$?") {
		return
	}
	for i, pipeline := range list {
		for j, stage := range pipeline.Commands {
			words := commandOf(stage)
			judges := words.Tool().IsFileCheck() || words.VerifiesDiagnostics()
			isLast := j == len(pipeline.Commands)-1
			// grep and diff may be there for what they print.
			mayJudge := isLast && words.OnlyExamines() && words.Tool() != "test" && !redirectsOutput(stage)
			if !judges && !mayJudge {
				continue
			}
			op := operatorThatIgnores(list[i+1:])
			name := string(words.Tool())
			switch {
			case judges && !isLast && !l.Config.Pipefail && words.Tool().IsFileCheck():
				l.report(IgnoredFailure, l.locate(name, command.Pos, command.EndLine),
					"the suite has no pipefail, so "+name+" can fail without failing the test", "make "+name+" the last stage")
			case op == ";" && judges && isLast:
				l.report(IgnoredFailure, l.locate(name, command.Pos, command.EndLine),
					"only the command after the ; gives this line its status, so "+name+" can fail without failing the test",
					"join the commands with &&, or give each a RUN line")
			case op == "||" && isLast && (judges || mayJudge):
				l.report(IgnoredFailure, l.locate(name, command.Pos, command.EndLine),
					"what follows || always succeeds, so "+name+" can fail without failing the test",
					"remove the || and its command; mark the test with XFAIL if it is known to fail")
			}
		}
	}
}

// operatorThatIgnores returns the operator among the rest of a line that discards a failure, or "".
func operatorThatIgnores(rest []shell.Pipeline) string {
	for _, pipeline := range rest {
		switch pipeline.Op {
		case ";":
			if slices.Contains([]string{"then", "do", "fi", "done", "}"}, pipeline.Commands[0].Words[0].Text) {
				return "" // it is part of one of bash's statements
			}
			return ";"
		case "||":
			if alwaysSucceeds(pipeline) {
				return "||"
			}
			return ""
		}
	}
	return ""
}

// alwaysSucceeds reports whether a pipeline can neither fail nor leave a trace for a later check.
func alwaysSucceeds(pipeline shell.Pipeline) bool {
	stage := pipeline.Commands[0]
	if len(stage.Group) == 1 && len(pipeline.Commands) == 1 && !redirectsOutput(stage) {
		return alwaysSucceeds(stage.Group[0])
	}
	words := wordsOf(stage)
	return len(pipeline.Commands) == 1 && !redirectsOutput(stage) &&
		(slices.Contains([]string{"true", ":", "echo"}, shell.ProgramName(words[0])) || slices.Equal(words, []string{"exit", "0"}))
}

// checkShellSubstitution looks for a $( ) that was meant for a POSIX shell.
func (l *linter) checkShellSubstitution(command script.Command, stage shell.Command) {
	if l.Config.ExternalShell || command.Line == 0 || !strings.Contains(command.Text, "$(") ||
		slices.ContainsFunc(wordsOf(stage), takesShellText) {
		return
	}
	for _, word := range stage.Words {
		if strings.Contains(word.Text, "$(") && hasLiveSubstitution(word.Spelling(command.Text)) {
			at := l.locateText("$(", command.Pos, command.EndLine)
			l.report(ShellSubstitution, at, "a RUN line does not expand $( ), so the command gets this text as it is",
				"write the output to a file and use %{readfile:FILE}, or put the text in single quotes if it is meant")
			return
		}
	}
}

// takesShellText reports whether a word is a program whose arguments may be for another shell.
func takesShellText(word string) bool {
	return strings.IndexAny(word, "%$({") != 0 && runsScripts(word) ||
		slices.Contains([]string{"make", "awk", "ssh"}, shell.ProgramName(word))
}

// hasLiveSubstitution reports whether a POSIX shell would expand a $( in a word as it is written.
func hasLiveSubstitution(text string) bool {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote == '\'':
		case c == '\\':
			i++
		case strings.HasPrefix(text[i:], "$("):
			return true
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return false
}

// inputOf returns the file that a stage of FileCheck checks, or "" if that is a pipe or nothing.
func inputOf(stage shell.Command, command *filecheck.Command) (file string) {
	if command.InputFile != "-" {
		return command.InputFile
	}
	for _, r := range stage.Redirects {
		if r.Op == "<" {
			file = r.Target.Text
		}
	}
	return file
}

// checkInput looks at what the FileCheck command in one stage of a pipeline is given.
func (l *linter) checkInput(line script.Command, pipeline shell.Pipeline, stage int, command *filecheck.Command) {
	input, cause := inputOf(pipeline.Commands[stage], command), ""
	if input == "" && stage > 0 {
		previous := pipeline.Commands[stage-1]
		words := commandOf(previous)
		isCompiler := words.Tool().IsOpt() || slices.Contains([]invocation.Tool{"opt", "llc", "mlir-translate"}, words.Tool())
		switch {
		case len(words) == 2 && words.Tool() == "cat" && words[1] == l.SourcePath():
			input = words[1]
		case PipesErrors(previous):
		case redirectsOutput(previous) || isCompiler && words.Output() != "":
			cause = string(words.Tool()) + " sends its output elsewhere"
		}
	} else if input == "" || input == os.DevNull {
		cause = "nothing is piped into it"
	}
	switch {
	case input == l.SourcePath() && command.CheckFile == input:
		l.checkSelfMatch(command)
	case cause != "" && command.AllowEmpty && line.Line != 0:
		l.checks.Findings = append(l.checks.Findings, NothingToRead(l.Test, line, cause))
	}
}

// NothingToRead returns the finding for a RUN line whose FileCheck gets an empty input.
func NothingToRead(t Test, line script.Command, cause string) Finding {
	return Finding{
		Rule: EmptyInput, Span: newLinter(t).locate("FileCheck", line.Pos, line.EndLine),
		Message: "FileCheck reads nothing, because " + cause,
		Fix:     "pipe the output into FileCheck and remove --allow-empty, or add 2>&1 if the checks are about messages",
	}
}
