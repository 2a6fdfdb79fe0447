// Package tool defines what an in-process tool is.
//
// A tool is an ordinary function, so a test suite can call it thousands of times without
// starting a process. Many calls run at once: a tool takes its directory, environment and
// streams from its [Call] and never from the process, and it returns soon after its context ends.
package tool

import (
	"context"
	"io"
	"runtime"
	"strings"
)

// Func runs one command and returns its exit status.
type Func func(ctx context.Context, call *Call) int

// Command is a tool under one of its names.
type Command struct {
	Name    string
	Summary string // one line, for a list of commands
	Run     Func
}

// ByName returns the commands' functions, for a test suite to run in process.
func ByName(commands []Command) map[string]Func {
	funcs := make(map[string]Func, len(commands))
	for _, c := range commands {
		funcs[c.Name] = c.Run
	}
	return funcs
}

// Call is everything that a process would get from the operating system.
type Call struct {
	Name   string   // the name that the tool was called by, for its messages
	Args   []string // the arguments, without the name
	Dir    string   // the working directory; empty means the process's own
	Env    []string // KEY=value pairs; the last one for a key wins
	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer
	// Observe, if set, is told of each file name that the call's methods resolve, so that the caller
	// knows what the result depends on. It may be called from several goroutines.
	Observe func(path string, written bool)
}

// LookupEnv returns an environment variable's value and whether it is set.
func (c *Call) LookupEnv(key string) (string, bool) {
	for i := len(c.Env) - 1; i >= 0; i-- {
		if k, value, ok := strings.Cut(c.Env[i], "="); ok && SameVariable(k, key) {
			return value, true
		}
	}
	return "", false
}

// SameVariable reports whether two names mean one environment variable. Windows ignores their
// case, and calls its own search path "Path".
func SameVariable(a, b string) bool {
	return a == b || runtime.GOOS == "windows" && strings.EqualFold(a, b)
}

// Getenv returns an environment variable's value, or "" if it is not set.
func (c *Call) Getenv(key string) string {
	value, _ := c.LookupEnv(key)
	return value
}
