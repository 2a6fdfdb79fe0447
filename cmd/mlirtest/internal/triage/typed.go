package triage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/term"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// A trial is a command with the text that it is given.
type trial struct {
	command
	text string
}

// typedStages cuts what follows "--" at its pipes. It is a list of words, or a whole shell line
// in one word or after "sh -c". file is what the line gives to its first tool as standard input.
func (s *session) typedStages(words []string) (stages [][]string, file string, err error) {
	if len(words) == 3 && words[1] == "-c" && slices.Contains([]string{"sh", "bash"}, invocation.BaseName(words[0])) {
		words = words[2:]
	}
	if len(words) == 1 && !s.isFile(words[0]) {
		pipelines, err := shell.Parse(words[0])
		if err != nil || len(pipelines) != 1 {
			return nil, "", errors.Join(errors.New("the command must be one tool, or tools joined by '|'"), err)
		}
		for _, c := range pipelines[0].Commands {
			stages = append(stages, wordsOf(c))
			for _, r := range c.Redirects {
				if r.Op == "<" {
					file = r.Target.Text
				}
			}
		}
	} else {
		for i := slices.Index(words, "|"); i > 0 && i < len(words)-1; i = slices.Index(words, "|") {
			stages, words = append(stages, words[:i]), words[i+1:]
		}
		stages = append(stages, words)
	}
	if first := stages[0]; len(stages) > 1 && len(first) == 2 && first[0] == "cat" {
		stages, file = stages[1:], first[1]
	}
	return stages, file, nil
}

func wordsOf(c shell.Command) (words []string) {
	for _, word := range c.Words {
		words = append(words, word.Text)
	}
	return words
}

func (s *session) isFile(name string) bool {
	info, err := os.Stat(s.call.Path(name))
	return err == nil && !info.IsDir()
}

// typedCommand reads the command that the user gave, and returns the input file that it names.
func (s *session) typedCommand(ctx context.Context, typed []string, takesInput bool) (c command, file string, err error) {
	lines, file, err := s.typedStages(typed)
	if err != nil {
		return c, "", err
	}
	var stages []stage
	for i, words := range lines {
		n := 1
		if invocation.BaseName(words[0]) == self && len(words) > 1 {
			n = 2
		}
		program, args, input := words[:n], words[n:], -1
		if name := (stage{program: program}).name(); i > 0 && invocation.ToolAt(name).IsFileCheck() {
			s.note("leaving out %s: values are compared by running the program", name)
			break
		} else if (i == 0 || !invocation.ToolAt(name).IsRunner()) && !s.found(program[0]) {
			return c, "", fmt.Errorf("%s: command not found", program[0])
		}
		if i == 0 && file == "" {
			tool := invocation.Command(words[n-1:])
			if at := tool.Input(func(name string) bool { return takesInput && s.isFile(name) }); at > 0 {
				input, file = at-1, tool[at]
			}
		}
		next, err := newStage(program, args, input, func(flag string) bool { return s.mayBePass(ctx, program, flag) })
		if err != nil {
			return c, "", err
		}
		stages = append(stages, next)
	}
	c, err = newCommand(stages)
	return c, file, err
}

// typedTrial reads the command that the user gave, and its input.
func (s *session) typedTrial(ctx context.Context, typed []string) (t trial, file string, err error) {
	if t.command, file, err = s.typedCommand(ctx, typed, true); err != nil {
		return t, "", err
	}
	if stdin, ok := s.call.Stdin.(*os.File); file == "" && (s.call.Stdin == nil || ok && term.IsTerminal(int(stdin.Fd()))) {
		return t, "", errors.New("the command names no input file that exists")
	}
	in, err := driver.ReadInput(s.call, file)
	if err != nil {
		return t, "", err
	}
	if file == "" && len(in.Text) == 0 {
		return t, "", errors.New("the command names no input file that exists, and standard input is empty")
	}
	s.inputName, t.text = in.Name, string(in.Text)
	if t.has("run-reproducer") {
		text, pipeline := cutReproducer(t.text)
		t.command, t.text = t.without("run-reproducer"), text
		if pipeline != "" {
			err = t.stages[0].addPipeline(pipeline)
		}
	}
	return t, file, err
}
