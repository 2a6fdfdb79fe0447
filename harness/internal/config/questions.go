package config

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// answerQuestion does for the Python child what is written in Go already. Python reads the
// fields of the answers by their Go names.
func answerQuestion(ctx context.Context, call string, arguments json.RawMessage) (any, error) {
	switch call {
	case "evaluate":
		return decoded(ctx, arguments, evaluate)
	case "parse":
		return decoded(ctx, arguments, parseScript)
	case "expand":
		return decoded(ctx, arguments, expandScript)
	case "command":
		return decoded(ctx, arguments, runCommand)
	case "shell":
		return decoded(ctx, arguments, runShell)
	}
	return nil, errors.New("a test can be run only from its format's execute method")
}

func decoded[Q any](ctx context.Context, arguments json.RawMessage, answer func(context.Context, Q) (any, error)) (any, error) {
	var question Q
	if err := json.Unmarshal(arguments, &question); err != nil {
		return nil, err
	}
	return answer(ctx, question)
}

func featureSet(names []string) script.Features {
	features := script.Features{}
	for _, name := range names {
		features[name] = true
	}
	return features
}

func evaluate(_ context.Context, q struct {
	Expression string
	Features   []string
},
) (any, error) {
	return featureSet(q.Features).Eval(q.Expression)
}

func parseScript(_ context.Context, q struct {
	File     string
	Required bool
},
) (any, error) {
	text, err := source.ReadFile(q.File)
	if err != nil {
		return nil, err
	}
	parsed, err := script.Parse(text)
	if errors.Is(err, script.ErrNoRun) && !q.Required {
		err = nil
	}
	if scriptErr, ok := errors.AsType[*script.Error](err); ok {
		return nil, errors.New(scriptErr.Transcript())
	}
	return parsed, err
}

type expandQuestion struct {
	Steps            []script.Directive
	Substitutions    []script.Substitution
	Features         []string
	RecursionLimit   *int
	Source, TempBase string
	ForwardSlashes   bool
}

func expandScript(_ context.Context, q expandQuestion) (any, error) {
	return (&script.Script{Steps: q.Steps}).Expand(script.Expansion{
		Source: q.Source, TempBase: q.TempBase, ForwardSlashes: q.ForwardSlashes,
		Table: script.NewTable(q.Substitutions), Features: featureSet(q.Features), RecursionLimit: q.RecursionLimit,
	})
}

// setting is where, and for how long, something is to run.
type setting struct {
	Dir         string
	Environment environment
	Timeout     float64 // in seconds; 0 for no limit
}

func (s setting) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.Timeout <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(s.Timeout*float64(time.Second)))
}

type commandQuestion struct {
	setting
	Args  []string
	Input string
	Merge bool // standard error goes to standard output
}

type ran struct {
	Stdout, Stderr string
	Status         int
	TimedOut       bool
	StartError     string
}

func runCommand(ctx context.Context, q commandQuestion) (any, error) {
	if len(q.Args) == 0 {
		return nil, errors.New("the command is empty")
	}
	ctx, cancel := q.limit(ctx)
	defer cancel()
	var stdout, stderr bytes.Buffer
	call := tool.Call{Dir: q.Dir, Env: q.Environment.pairs(), Stdin: strings.NewReader(q.Input), Stdout: &stdout, Stderr: &stderr}
	if q.Merge {
		call.Stderr = &stdout
	}
	status, err := runProgram(ctx, q.Args, call)
	if err != nil {
		return ran{StartError: err.Error()}, nil
	}
	return ran{Stdout: stdout.String(), Stderr: stderr.String(), Status: status, TimedOut: ctx.Err() != nil}, nil
}

// runProgram finds a program on the call's PATH and runs it.
func runProgram(ctx context.Context, args []string, call tool.Call) (status int, err error) {
	path := shell.LookPath(args[0], call.Dir, cmp.Or(call.Getenv("PATH"), os.Getenv("PATH")))
	if path == "" {
		return 0, fmt.Errorf("there is no program %q", args[0])
	}
	call.Name, call.Args = args[0], args[1:]
	return shell.Exec(ctx, path, call)
}

type shellQuestion struct {
	setting
	Commands []script.Command
	Pipefail bool
	External *shell.External
}

func runShell(ctx context.Context, q shellQuestion) (any, error) {
	ctx, cancel := q.limit(ctx)
	defer cancel()
	result := shell.Run(ctx, q.Commands, shell.Options{
		Dir: q.Dir, Env: q.Environment.pairs(), Pipefail: q.Pipefail, External: q.External,
	})
	if result.Err != nil {
		return nil, result.Err
	}
	stdout, stderr := []string{result.Stdout.String()}, []string{result.Stderr.String()}
	for _, line := range result.Lines {
		for _, pipeline := range line.Pipelines {
			for i := range pipeline.Stages {
				stdout = append(stdout, pipeline.Stages[i].Stdout.String())
				stderr = append(stderr, pipeline.Stages[i].Stderr.String())
			}
		}
	}
	return ran{
		Stdout: strings.Join(stdout, ""), Stderr: strings.Join(stderr, ""), Status: result.Status, TimedOut: result.Stopped,
	}, nil
}

// scriptQuestion asks for a test to be run as a ShTest, with whatever its format has changed.
type scriptQuestion struct {
	Config               litConfig
	SourceRoot, ExecRoot string
	Path                 string
	Commands             []script.Command
}

func (q *scriptQuestion) test(suite *Suite) *Test {
	if q.SourceRoot != suite.SourceRoot || q.ExecRoot != suite.ExecRoot {
		moved := *suite
		moved.SourceRoot, moved.ExecRoot = q.SourceRoot, q.ExecRoot
		suite = &moved
	}
	return &Test{Suite: suite, Config: q.Config.config(), Path: q.Path}
}
