// Package programs decides which program a command means: a file, or a tool that runs in process.
package programs

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/invocation"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/utility"
)

// Tools are the programs that run in process, beside the utilities. See harness.Host.
type Tools struct {
	Own       map[string]tool.Func
	Compilers map[string]tool.Func
	Main      tool.Func
	Compare   tool.Func
	Workers   bool
}

// Utilities returns the tools that judge a test. Their bare names mean ours in every suite.
func Utilities() map[string]tool.Func { return tool.ByName(utility.Commands()) }

// A Resolver decides which program a command means under one configuration.
// Its one duty is that a suite never gets our tool in place of the one that it tests.
type Resolver struct {
	tools     Tools
	native    bool
	pins      map[string]string // a bare name to a program or to Builtin
	utilities map[string]tool.Func
	used      *Usage
}

// NewResolver returns a resolver that adds the programs it chooses to used. In a native suite, one
// without a lit config, our compilers stand in for those that PATH lacks.
func NewResolver(tools Tools, pins Pins, native bool, used *Usage) *Resolver {
	return &Resolver{tools: tools, native: native, pins: pins, utilities: Utilities(), used: used}
}

// Builtin is the value of a pin that selects the tool built into the binary.
const Builtin = "builtin"

// Pins say which program a bare name means: a file, a name to find on PATH, or "builtin".
type Pins map[string]string

// Set adds the pin that a value of --tool asks for.
func (p Pins) Set(call *tool.Call, value string) (err error) {
	name, program, _ := strings.Cut(value, "=")
	if name == "" || program == "" {
		return fmt.Errorf("requires NAME=PATH or NAME=builtin, but found '%s'", value)
	}
	if filepath.Base(program) != program {
		program, err = filepath.Abs(call.Path(program))
	}
	p[name] = program
	return err
}

// Resolver finds programs as a suite with no config does.
func (t Tools) Resolver(pins Pins) shell.Resolver {
	return NewResolver(t, pins, true, nil).choose
}

// Resolve is a [shell.Resolver].
func (r *Resolver) Resolve(name, dir, path string) shell.Program {
	program := r.choose(name, dir, path)
	base := shell.ProgramName(name)
	_, pinned := r.pins[name]
	compiler := r.tools.Compilers[base] != nil || invocation.ToolAt(name).IsOpt() || pinned && r.utilities[base] == nil
	r.used.add(base, program, compiler)
	return program
}

func (r *Resolver) choose(name, dir, path string) shell.Program {
	switch pin, pinned := r.pins[name]; {
	case pin == Builtin:
		return shell.Program{Func: r.builtin(name)}
	case pinned:
		return r.program(shell.LookPath(pin, dir, path))
	case r.replacesPath(shell.ProgramName(name)):
		return shell.Program{Func: r.builtin(shell.ProgramName(name))}
	case r.utilities[name] != nil:
		return shell.Program{Func: r.builtin(name)}
	}
	file := shell.LookPath(name, dir, path)
	// The tests that add and fuzz write call us by name, and a lit config may set a PATH that lacks us.
	if file == "" && (r.native || name == mainName) {
		return shell.Program{Func: r.builtin(name)}
	}
	return r.program(file)
}

// program runs an executable file in process if it is this very binary.
func (r *Resolver) program(file string) shell.Program {
	if file == "" || r.tools.Main == nil || !isRunningBinary(file) {
		return shell.Program{Path: file}
	}
	main := r.builtin(mainName)
	return shell.Program{Path: file, Func: func(ctx context.Context, call *tool.Call) int {
		named := *call
		named.Name = shell.ProgramName(file)
		return main(ctx, &named)
	}}
}

// LinkedNames returns the names for which [Resolver.Link] may make a link.
func (r *Resolver) LinkedNames() []string {
	names := slices.Concat(slices.Collect(maps.Keys(r.pins)), slices.Collect(maps.Keys(r.utilities)),
		slices.Collect(maps.Keys(r.tools.Compilers)), []string{mainName})
	slices.Sort(names)
	return slices.Compact(names)
}

// Link fills a new directory with links that make an external shell, which knows only PATH,
// choose as this resolver does.
func (r *Resolver) Link(parent, path string) (dir string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if dir, err = os.MkdirTemp(parent, "bin"); err != nil {
		return "", err
	}
	for _, name := range r.LinkedNames() {
		program := r.choose(name, "", path)
		_, pinned := r.pins[name]
		switch {
		case program.Func != nil && program.Path == "" && r.tools.Main != nil:
			err = Link(self, filepath.Join(dir, name))
		case pinned && program.Path != "":
			err = Link(program.Path, filepath.Join(dir, name))
		case pinned:
			err = fmt.Errorf("%s is pinned, but not to a program that an external shell can start", name)
		}
		if err != nil {
			return "", err
		}
	}
	return dir, nil
}

// Usage records the programs that a run has called.
type Usage struct {
	mu        sync.Mutex
	files     map[string]bool
	compilers map[string]bool // as they are described to a person
}

func (u *Usage) add(name string, program shell.Program, compiler bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.files == nil {
		u.files, u.compilers = map[string]bool{}, map[string]bool{}
	}
	if program.Path != "" {
		u.files[program.Path] = true
	}
	if compiler && program.Func != nil {
		u.compilers[name+" (built in)"] = true
	} else if compiler && program.Path != "" {
		u.compilers[name+" ("+program.Path+")"] = true
	}
}

// Lists returns the files of the programs, and a description of each compiler among them.
func (u *Usage) Lists() (files, compilers []string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Sorted(maps.Keys(u.files)), slices.Sorted(maps.Keys(u.compilers))
}
