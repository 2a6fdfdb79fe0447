package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
)

// shellBuiltin returns a builtin that cannot be part of a pipeline, or nil. The builtin checks
// its arguments, changes the shell, and sets the job's function.
func shellBuiltin(name string) func(*shell, *job) error {
	switch name {
	case ":":
		return func(_ *shell, j *job) error { return j.succeed() }
	case "cd", "pushd":
		return (*shell).changeDir
	case "popd":
		return (*shell).popDir
	case "export":
		return (*shell).export
	case "umask":
		return (*shell).umask
	case "ulimit":
		return (*shell).ulimit
	case "echo", "@echo":
		return (*shell).echo
	case "mkdir":
		return (*shell).mkdir
	case "rm":
		return (*shell).remove
	}
	return nil
}

// filterBuiltin returns a builtin that behaves like any program, or nil.
func (sh *shell) filterBuiltin(name string) tool.Func {
	switch name {
	case "cat":
		return cat
	case "diff":
		if sh.Diff != nil {
			return sh.Diff
		}
		return Diff
	case "echo":
		return pipedEcho
	case "env":
		return printEnv
	}
	return nil
}

func (j *job) succeed() error {
	j.run = func(context.Context, *tool.Call) int { return 0 }
	return nil
}

// fail prints a builtin's complaint and returns its status.
func fail(call *tool.Call, format string, args ...any) int {
	_, _ = fmt.Fprintf(call.Stderr, format, args...)
	return 1
}

// emit prints a builtin's whole output and returns its status.
func emit(call *tool.Call, text string) int {
	if _, err := io.WriteString(call.Stdout, text); err != nil {
		return fail(call, "%s: %v\n", call.Name, err)
	}
	return 0
}

func (j *job) onlyArgument() (string, error) {
	if len(j.Args) != 2 {
		return "", refuse("'%s' supports only one argument", j.Args[0])
	}
	return j.Args[1], nil
}

func (sh *shell) changeDir(j *job) error {
	dir, err := j.onlyArgument()
	if err != nil {
		return err
	}
	if j.Args[0] == "pushd" {
		sh.dirStack = append(sh.dirStack, sh.Dir)
	}
	if !filepath.IsAbs(dir) {
		dir = python.RealPath(within(sh.Dir, dir))
	}
	sh.Dir = dir
	return j.succeed()
}

func (sh *shell) popDir(j *job) error {
	if len(j.Args) != 1 {
		return refuse("'popd' does not support arguments")
	}
	top := len(sh.dirStack) - 1
	if top < 0 {
		return refuse("popd: directory stack empty")
	}
	sh.Dir, sh.dirStack = sh.dirStack[top], sh.dirStack[:top]
	return j.succeed()
}

func (sh *shell) export(j *job) error {
	if _, err := j.onlyArgument(); err != nil {
		return err
	}
	sh.Env, _ = editEnv(sh.Env, j.words[1:])
	return j.succeed()
}

func printEnv(_ context.Context, call *tool.Call) int {
	key := func(pair string) string { return pair[:max(0, strings.IndexByte(pair, '='))] }
	var out strings.Builder
	for _, pair := range slices.SortedFunc(slices.Values(call.Env), func(a, b string) int {
		return strings.Compare(key(a), key(b))
	}) {
		out.WriteString(pair + "\n")
	}
	return emit(call, out.String())
}

// fileOperands parses the arguments of mkdir or rm, and returns absolute paths.
func (j *job) fileOperands(short string, long ...string) (options, []string, error) {
	opts, paths, err := getopt(j.Args[1:], short, long...)
	if err != nil {
		return nil, nil, refuse("Unsupported: '%s':  %v", j.Args[0], err)
	}
	if len(paths) == 0 {
		return nil, nil, refuse("Error: '%s' is missing an operand", j.Args[0])
	}
	for i, path := range paths {
		// An empty operand, as from an empty substitution, must not come to mean the directory.
		if path != "" {
			paths[i] = within(j.Dir, path)
		}
	}
	return opts, paths, nil
}

func (sh *shell) mkdir(j *job) error {
	opts, paths, err := j.fileOperands("p")
	create := os.Mkdir
	if opts.has("p") {
		create = os.MkdirAll
	}
	j.run = func(_ context.Context, call *tool.Call) (status int) {
		for _, path := range paths {
			sh.observe(path, true)
			if err := create(path, 0o777); err != nil && !python.IsDir(path) {
				status = fail(call, "Error: 'mkdir' command failed, %s\n", python.OSError(err))
			}
		}
		return status
	}
	return err
}

func (sh *shell) remove(j *job) error {
	opts, paths, err := j.fileOperands("frR", "recursive")
	j.run = func(_ context.Context, call *tool.Call) (status int) {
		for _, path := range paths {
			sh.observe(path, opts.has("f")) // without -f, it matters whether the file was there
			info, err := os.Lstat(path)
			switch {
			case opts.has("f") && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)):
				continue
			case err != nil:
			case !info.IsDir():
				err = os.Remove(path)
			case opts.has("r") || opts.has("R") || opts.has("recursive"):
				err = robustio.RemoveAll(path)
			default:
				status = fail(call, "Error: %s is a directory\n", path)
			}
			if err != nil {
				status = fail(call, "Error: 'rm' command failed, %s\n", python.OSError(err))
			}
		}
		return status
	}
	return err
}
