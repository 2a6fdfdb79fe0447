package harness

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/internal/config"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/utility"
)

// utilities returns the tools that judge a test. Their bare names mean ours in every suite.
func utilities() map[string]tool.Func { return tool.ByName(utility.Commands()) }

// A resolver decides which program a command means under one configuration.
// Its one duty is that a suite never gets our tool in place of the one that it tests.
type resolver struct {
	host      *Host
	native    bool
	pins      map[string]string // a bare name to a program or to config.Builtin
	utilities map[string]tool.Func
	used      *usage
}

func (r *runner) newResolver(t *config.Test) *resolver {
	pins := map[string]string{}
	maps.Copy(pins, t.Config.Tools)
	for name := range r.host.Tools {
		pins[name] = config.Builtin
	}
	maps.Copy(pins, r.options.pins)
	return &resolver{host: r.host, native: t.Suite.Native, pins: pins, utilities: utilities(), used: &r.used}
}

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
func (h *Host) Resolver(pins Pins) shell.Resolver {
	return (&resolver{host: h, native: true, pins: pins, utilities: utilities()}).choose
}

func (r *resolver) resolve(name, dir, path string) shell.Program {
	program := r.choose(name, dir, path)
	base := shell.ProgramName(name)
	_, pinned := r.pins[name]
	compiler := r.host.Compilers[base] != nil || strings.Contains(base, "-opt") || pinned && r.utilities[base] == nil
	r.used.add(base, program, compiler)
	return program
}

func (r *resolver) choose(name, dir, path string) shell.Program {
	switch pin, pinned := r.pins[name]; {
	case pin == config.Builtin:
		return shell.Program{Func: r.builtin(name)}
	case pinned:
		return r.host.program(shell.LookPath(pin, dir, path))
	case r.utilities[name] != nil:
		return shell.Program{Func: r.utilities[name]}
	}
	file := shell.LookPath(name, dir, path)
	if file == "" && r.native {
		return shell.Program{Func: r.builtin(name)}
	}
	return r.host.program(file)
}

// builtin returns our own tool of that name, or nil.
func (r *resolver) builtin(name string) tool.Func {
	for _, tools := range []map[string]tool.Func{r.host.Tools, r.utilities, r.host.Compilers} {
		if run := tools[name]; run != nil {
			return run
		}
	}
	if name == "mlirtest" {
		return r.host.Main
	}
	return nil
}

// program runs an executable file in process if it is this very binary.
func (h *Host) program(file string) shell.Program {
	if file == "" || h.Main == nil || !isRunningBinary(file) {
		return shell.Program{Path: file}
	}
	return shell.Program{Path: file, Func: func(ctx context.Context, call *tool.Call) int {
		named := *call
		named.Name = shell.ProgramName(file)
		return h.Main(ctx, &named)
	}}
}

// link fills a new directory with links that make an external shell, which knows only PATH,
// choose as this resolver does.
func (r *resolver) link(parent, path string) (dir string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if dir, err = os.MkdirTemp(parent, "bin"); err != nil {
		return "", err
	}
	names := slices.Concat(slices.Collect(maps.Keys(r.pins)), slices.Collect(maps.Keys(r.utilities)),
		slices.Collect(maps.Keys(r.host.Compilers)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		program := r.choose(name, "", path)
		_, pinned := r.pins[name]
		switch {
		case program.Func != nil && program.Path == "" && r.host.Main != nil:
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

// usage records the programs that a run has called.
type usage struct {
	mu        sync.Mutex
	files     map[string]bool
	compilers map[string]bool // as they are described to a person
}

func (u *usage) add(name string, program shell.Program, compiler bool) {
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

func (u *usage) lists() (files, compilers []string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Sorted(maps.Keys(u.files)), slices.Sorted(maps.Keys(u.compilers))
}
