package config

import (
	"context"
	"errors"

	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Update offers a failed command to the functions in lit_config.test_updaters, and returns what
// one of them says that it did. A function's exception is returned as an error.
func (t *Test) Update(ctx context.Context, failed *shell.Stage, commands []script.Command) (string, error) {
	if t.Suite.python == nil {
		return "", nil
	}
	var args, lines []string
	for _, word := range failed.Words {
		args = append(args, word.Text)
	}
	for _, c := range commands {
		lines = append(lines, c.Text)
	}
	request := location{t.Suite, t.Path}.request(t.Config)
	request["commands"] = lines
	request["failure"] = object{
		"args": args, "exitCode": failed.Status, "stdout": failed.Stdout.String(), "stderr": failed.Stderr.String(),
	}
	var answer struct{ Outcome, Exception string }
	if err := t.Suite.python.call(ctx, "update", request, &answer, nil); err != nil {
		return "", err
	}
	if answer.Exception != "" {
		return "", errors.New(answer.Exception)
	}
	return answer.Outcome, nil
}
