package shell

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/script"
)

// Options is the setting in which a test's commands run.
type Options struct {
	Dir      string   // the first working directory; absolute, and it must exist
	Env      []string // KEY=value pairs with distinct keys; never modified
	TestName string   // if set, the value of LIT_CURRENT_TESTCASE
	Pipefail bool     // a pipeline fails if any stage does, not only the last
	Resolve  Resolver // nil finds executable files with LookPath
	External *External
	// Diff, if set, runs in place of [Diff], the one builtin whose time and memory grow with its input.
	Diff tool.Func
	// Excuse, if set, sees each pipeline as it ends, and returns true to go on as if it had succeeded.
	Excuse func(script.Command, *PipelineResult) bool
	// Observe, if set, is told of each file or folder that the shell or an in-process tool looks at
	// or writes. It is called from several goroutines. It hears nothing of child processes.
	Observe func(path string, written bool)
	Start   Starter // nil starts each process afresh; Windows does not use it
}

// Starter is [syscall.ForkExec], or anything else that leaves such a child of ours, as package warm does.
type Starter func(ctx context.Context, path string, argv []string, attr *syscall.ProcAttr) (pid int, err error)

// Statuses that the shell gives a command itself.
const (
	statusRefused = 127
	StatusAborted = -6 // SIGABRT, which is how a panic counts
	StatusKilled  = -9 // SIGKILL
)

// outputBudget bounds what a test keeps of its commands' output, however many they are.
// The line that ends the test is outside the budget, since it explains the verdict.
const outputBudget = 32 << 20

// shell is the state that one test's commands share.
type shell struct {
	Options   // Dir and Env follow cd and export
	firstDir  string
	dirStack  []string
	limits    limits
	children  *children
	inherited inheritedStreams
	budget    int // how many more bytes of output the record of the run may keep
}

// Run runs commands in order until one fails or the context ends. It leaves no process behind.
// Nothing runs if any command has a syntax error.
func Run(ctx context.Context, commands []script.Command, opts Options) *Result {
	sh := &shell{Options: opts, firstDir: opts.Dir, children: &children{start: opts.Start}, budget: outputBudget}
	defer sh.children.killAll()
	if opts.TestName != "" {
		sh.Env = withVariable(sh.Env, "LIT_CURRENT_TESTCASE="+opts.TestName)
	}
	if sh.Resolve == nil {
		sh.Resolve = func(name, dir, path string) Program { return Program{Path: LookPath(name, dir, path)} }
	}
	if opts.External != nil {
		return sh.runExternal(ctx, commands)
	}

	lists := make([][]Pipeline, len(commands))
	for i, c := range commands {
		var err error
		if lists[i], err = Parse(c.Text); err != nil {
			return &Result{Status: 1, Err: &Error{c, err}}
		}
	}
	r := &Result{Lines: make([]LineResult, 0, len(commands))}
	for i, c := range commands {
		if i > 0 {
			r.Lines[i-1].fit(&sh.budget)
		}
		shown, err := sh.withFileContents(c.Text)
		r.Lines = append(r.Lines, LineResult{Command: c, shown: shown, shownErr: err})
		if _, err := sh.runList(ctx, lists[i], &r.Lines[i], r); err != nil {
			r.Status, r.Err = 1, &Error{c, err}
		}
		if r.Status != 0 {
			break
		}
	}
	return r
}

// runList runs the pipelines of a line or of a group, and leaves their status in r.
// It reports whether it stopped at a command that the shell would not run.
func (sh *shell) runList(ctx context.Context, list []Pipeline, line *LineResult, r *Result) (refused bool, err error) {
	if slices.ContainsFunc(list, func(p Pipeline) bool { return p.Op == "&" }) {
		return false, errors.New("unsupported shell operator: '&'")
	}
	for i, p := range list {
		if p.Op == "&&" && r.Status != 0 || p.Op == "||" && r.Status == 0 {
			continue
		}
		if ctx.Err() != nil {
			r.Status, r.Stopped = StatusKilled, true
			return false, nil
		}
		result, err := sh.runPipeline(ctx, p.Commands, line)
		if err != nil {
			return false, err
		}
		result.HasFallback = result.Status != 0 && startsWithFallback(list[i+1:])
		if sh.Excuse != nil && ctx.Err() == nil && sh.Excuse(line.Command, &result) {
			result.Status = 0
		}
		line.Pipelines = append(line.Pipelines, result)
		r.Status, r.Stopped = result.Status, result.Stages[0].Stopped
		refused = slices.ContainsFunc(result.Stages, func(s Stage) bool { return s.Refused })
		if r.Stopped || refused {
			break // even "||" does not excuse these
		}
	}
	return refused, nil
}

// startsWithFallback reports whether the next of these pipelines to run after a failure follows a "||".
func startsWithFallback(rest []Pipeline) bool {
	next := slices.IndexFunc(rest, func(p Pipeline) bool { return p.Op != "&&" })
	return next >= 0 && rest[next].Op == "||"
}

func (sh *shell) observe(path string, written bool) {
	if sh.Observe != nil && path != os.DevNull {
		sh.Observe(path, written)
	}
}

// withVariable returns a copy of env with a KEY=value pair set.
func withVariable(env []string, pair string) []string {
	key, _, _ := strings.Cut(pair, "=")
	return append(withoutVariable(env, key), pair)
}

func withoutVariable(env []string, key string) []string {
	kept := make([]string, 0, len(env)+1)
	for _, pair := range env {
		if name, _, _ := strings.Cut(pair, "="); !tool.SameVariable(name, key) {
			kept = append(kept, pair)
		}
	}
	return kept
}

// editEnv applies the leading options and assignments of env or export, and returns what follows.
func editEnv(env []string, words []Word) ([]string, []Word) {
	for unset := false; len(words) > 0; words = words[1:] {
		switch arg := words[0].Text; {
		case arg == "-u":
			unset = true
		case arg == "-i":
			env = []string{}
		case unset:
			env, unset = withoutVariable(env, arg), false
		case strings.Contains(arg, "="):
			env = withVariable(env, arg)
		default:
			return env, words
		}
	}
	return env, nil
}

// searchPath returns the PATH of a command's environment, or else the shell's.
func (sh *shell) searchPath(env []string) string {
	if path, ok := (&tool.Call{Env: env}).LookupEnv("PATH"); ok {
		return path
	}
	return (&tool.Call{Env: sh.Env}).Getenv("PATH")
}
