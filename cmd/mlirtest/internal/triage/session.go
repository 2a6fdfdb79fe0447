package triage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/interrupt"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/warm"
)

// Exit statuses.
const (
	exitFound       = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A session is one call of a verb.
type session struct {
	host     *harness.Host
	call     *tool.Call
	compiler tools.Compiler
	flags    llvmflag.Set

	pins    programs.Pins
	limit   time.Duration // of one run of a command
	workers int
	effort  int // of a comparison, in percent; 0 for the default
	cold    bool
	warm    *warm.Pool // nil if every program starts cold

	needsNoCommand func() bool // if set, whether the flags alone are enough
	beforeDashes   int         // how many of the verb's words came before "--"

	dir       string // the call's, absolute
	scratch   string // holds the inputs and outputs of runs
	inputName string // what messages call the input
	passLists sync.Map
	unprinted error // why some findings did not reach the standard output
}

func newSession(host *harness.Host, call *tool.Call) *session {
	s := &session{
		host: host, call: call, compiler: tools.Standard(),
		pins: programs.Pins{}, limit: 10 * time.Second, workers: runtime.GOMAXPROCS(0), inputName: "input.mlir",
	}
	s.flags.Func("tool", "pin a tool's name, as NAME=PATH or NAME=builtin", func(value string) error {
		return s.pins.Set(call, value)
	}).Meta = "NAME=PATH"
	s.flags.Func("timeout", "call a run a hang after this long (default 10)", func(value string) error {
		seconds, err := strconv.ParseFloat(value, 64)
		s.limit = time.Duration(seconds * float64(time.Second))
		if err != nil || s.limit <= 0 {
			return fmt.Errorf("requires a positive number, but found '%s'", value)
		}
		return nil
	}).Meta = "SECONDS"
	s.flags.Bool(&s.cold, "no-warm-start", "start every program afresh")
	return s
}

func (s *session) declareWorkers() {
	s.flags.Uint(&s.workers, "workers", "how many commands to run at once").Also("j").Meta = "N"
}

// declareDuration adds a flag that takes a time such as 20m, or a number of seconds.
func (s *session) declareDuration(d *time.Duration, name, help string) {
	s.flags.Func(name, help, func(value string) error {
		parsed, err := time.ParseDuration(value)
		if err != nil {
			parsed, err = time.ParseDuration(value + "s")
		}
		if err != nil || parsed <= 0 {
			return fmt.Errorf("requires a time such as 90s or 20m, but found '%s'", value)
		}
		*d = parsed
		return nil
	}).Meta = "DURATION"
}

// start parses the flags and calls the verb with the other words. It returns the exit status.
func (s *session) start(ctx context.Context, usage string, verb func(ctx context.Context, words []string) (int, error)) int {
	var help bool
	s.flags.Bool(&help, "help", "show this help").Also("h")
	args, rest := s.call.Args, []string(nil)
	if i := slices.Index(args, "--"); i >= 0 {
		args, rest = args[:i], args[i+1:]
	}
	words, err := s.flags.ParseArgparse(args)
	s.beforeDashes = len(words)
	words = append(words, rest...)
	if err == nil && help {
		s.printf("%s\nFlags:\n%s", usage, s.flags.ArgparseHelp())
		return 0
	}
	if err == nil && len(words) == 0 && (s.needsNoCommand == nil || !s.needsNoCommand()) {
		err = errors.New("too few arguments")
	}
	if err != nil {
		synopsis, _, _ := strings.Cut(usage, "\n")
		s.note("error: %v\n%s", err, synopsis)
		return exitUsage
	}
	s.workers = max(1, s.workers)

	ctx, stop := interrupt.Context(ctx)
	defer stop()
	if !s.cold {
		s.warm = warm.NewPool()
		defer s.warm.Close()
	}
	status := 0
	if s.dir, err = filepath.Abs(s.call.Path(".")); err == nil {
		s.scratch, err = os.MkdirTemp("", "mlirtest-")
	}
	if err == nil {
		status, err = verb(ctx, words)
		err = errors.Join(err, s.unprinted, robustio.RemoveAll(s.scratch))
	}
	switch {
	case ctx.Err() != nil:
		s.note("interrupted")
		return exitInterrupted
	case err != nil:
		s.note("error: %s", strings.TrimSpace(err.Error()))
		return exitUsage
	}
	return status
}

// printf writes a verb's findings.
func (s *session) printf(format string, args ...any) {
	if _, err := fmt.Fprintf(s.call.Stdout, format, args...); err != nil {
		s.unprinted = fmt.Errorf("cannot print the results: %w", err)
	}
}

// note writes a line of progress, or of trouble.
func (s *session) note(format string, args ...any) {
	_, _ = fmt.Fprintf(s.call.Stderr, "%s %s: %s\n", self, s.call.Name, fmt.Sprintf(format, args...))
}

func (s *session) resolve(name, dir, path string) shell.Program {
	if name == self {
		return shell.Program{Func: s.host.Main}
	}
	tools := programs.Tools{Own: s.host.Tools, Compilers: s.host.Compilers, Main: s.host.Main, Workers: s.host.Workers}
	return tools.Resolver(s.pins)(name, dir, path)
}

func (s *session) program(name string) shell.Program {
	return s.resolve(name, s.dir, s.call.Getenv("PATH"))
}

func (s *session) found(name string) bool {
	program := s.program(name)
	return program.Func != nil || program.Path != ""
}

// origin says which program a stage runs.
func (s *session) origin(st stage) string {
	if program := s.program(st.program[0]); program.Func == nil {
		return st.name() + " (" + program.Path + ")"
	}
	return st.name() + " (built in)"
}

// passList returns the passes and pipelines that a tool offers, or nil if it does not say.
func (s *session) passList(ctx context.Context, program []string) []string {
	line := quoteAll(program) + " --help"
	list, _ := s.passLists.LoadOrStore(line, sync.OnceValue(func() []string {
		if s.program(program[0]).Func != nil {
			return s.compiler.Passes.Names()
		}
		help, _ := s.runLine(ctx, s.limit, "", func(string) string { return line })
		return invocation.PassesInHelp(help)
	}))
	return list.(func() []string)()
}

// mayBePass reports whether a flag is among a tool's passes, or the tool does not list them.
func (s *session) mayBePass(ctx context.Context, program []string, flag string) bool {
	list := s.passList(ctx, program)
	return list == nil || slices.Contains(list, flag)
}

// inParallel calls do for each index below n at once, and returns the results in order.
func inParallel[T any](n int, do func(i int) T) []T {
	results := make([]T, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { results[i] = do(i) })
	}
	group.Wait()
	return results
}
