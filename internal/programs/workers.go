package programs

import (
	"context"
	"os"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/worker"
)

// These stand for Tools.Main, Tools.Compare and the shell's builtin among the names of the tools.
const (
	mainName    = "mlirtest"
	compareName = "the comparison of programs"
	diffName    = "the shell's diff"
)

// ServeWorker runs the tools for another process and exits, if this one was started for that.
func (t Tools) ServeWorker() {
	if !worker.IsWorker() {
		return
	}
	r := NewResolver(t, nil, true, nil)
	worker.Serve(func(name string) tool.Func {
		switch name {
		case diffName:
			return shell.Diff
		case compareName:
			return t.Compare
		}
		return r.local(name)
	})
}

// Diff returns the shell's diff builtin, which runs in a worker if there are any.
func (t Tools) Diff() tool.Func {
	if t.Workers {
		return worker.Proxy(diffName, shell.Diff)
	}
	return shell.Diff
}

// Comparer returns Compare, which runs in a worker if there are any.
func (t Tools) Comparer() tool.Func {
	if t.Workers {
		return worker.Proxy(compareName, t.Compare)
	}
	return t.Compare
}

// local returns our own tool of that name as a plain function, or nil.
func (r *Resolver) local(name string) tool.Func {
	for _, tools := range []map[string]tool.Func{r.tools.Own, r.utilities, r.tools.Compilers} {
		if run := tools[name]; run != nil {
			return run
		}
	}
	if name == mainName {
		return r.tools.Main
	}
	return nil
}

// builtin returns our own tool of that name, or nil. It runs in a worker if there are any.
func (r *Resolver) builtin(name string) tool.Func {
	run := r.local(name)
	switch {
	case run == nil || !r.tools.Workers:
		return run
	case name == "FileCheck" && r.tools.Own[name] == nil:
		return worker.ProxyUnless(isSmallCheck, name, run)
	case r.suitsWorker(name):
		return worker.Proxy(name, run)
	case name != mainName:
		return run
	}
	inWorker := worker.Proxy(name, run)
	return func(ctx context.Context, call *tool.Call) int {
		if r.suitsWorker(call.Name) || call.Name == mainName && len(call.Args) > 0 && r.suitsWorker(call.Args[0]) {
			return inWorker(ctx, call)
		}
		return run(ctx, call)
	}
}

// isSmallCheck reports whether a call of FileCheck has small texts. Its searches have a budget, so
// it then cannot take long or fill memory, and the trip to a worker would cost more than the check.
func isSmallCheck(call *tool.Call, inputSize int) bool {
	const small = 32 << 10
	if inputSize > small {
		return false
	}
	command, err := append(invocation.Command{call.Name}, call.Args...).FileCheck(call.Getenv("FILECHECK_OPTS"))
	if err != nil || command.InputFile != "-" {
		return false
	}
	info, err := os.Stat(call.Path(command.CheckFile))
	return err == nil && info.Mode().IsRegular() && info.Size() <= small
}

// suitsWorker is false for the commands that only start others, such as not and a nested runner.
// They end those when their context ends, which they could not do if they were killed.
func (r *Resolver) suitsWorker(name string) bool {
	return name != mainName && name != "not" && r.local(name) != nil
}
