package utility

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Not runs a program and succeeds if it fails without crashing; after --crash, only if it crashes.
// The internal shell does the same itself, so this serves scripts and external shells.
func Not(ctx context.Context, call *tool.Call) int {
	args, env := call.Args, call.Env
	expectCrash := len(args) > 0 && args[0] == "--crash"
	if expectCrash {
		args, env = args[1:], shell.CrashEnv(env)
	}
	if len(args) == 0 {
		return complain(call, 1, "usage: not [--crash] <program> [<argument>...]")
	}
	dir := call.Dir
	if dir == "" {
		dir, _ = os.Getwd() // if there is none, nothing is found in it
	}
	path := shell.LookPath(args[0], dir, call.Getenv("PATH"))
	if path == "" {
		return complain(call, 1, "error: unable to find `%s' in PATH: No such file or directory", args[0])
	}
	cmd := exec.CommandContext(ctx, path)
	cmd.Args, cmd.Dir, cmd.Env, cmd.WaitDelay = args, call.Dir, env, time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = call.Stdin, call.Stdout, call.Stderr
	err := cmd.Run()
	if cmd.ProcessState == nil {
		return complain(call, 1, "error: cannot start `%s': %s", args[0], source.Strerror(err))
	}
	if ctx.Err() != nil {
		return 1
	}
	status := int(int32(cmd.ProcessState.ExitCode())) // a Windows exception comes out negative
	if ws, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && ws.Signaled() {
		status = -int(ws.Signal())
	}
	return shell.Negate(status, expectCrash, call.Stderr)
}
