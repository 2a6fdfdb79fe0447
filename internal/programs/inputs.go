package programs

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// Pins returns the pins that the resolver follows.
func (r *Resolver) Pins() Pins { return r.pins }

// replacesPath reports whether a program that is named by its path gives way to ours. A pin does
// that for the tools that judge a test, which a config often finds in its own build tree.
func (r *Resolver) replacesPath(name string) bool {
	return r.pins[name] == Builtin && r.utilities[name] != nil
}

// WithoutReplacedPaths turns each such path in a config's substitution into the bare name.
// An external shell would otherwise start the file.
func (r *Resolver) WithoutReplacedPaths(text string) string {
	for name := range r.pins {
		if r.replacesPath(name) {
			path := `[^\s'"=]*/` + name + `|'[^']*/` + name + `'|"[^"]*/` + name + `"`
			text = regexp.MustCompile(`(^|\s)(?:`+path+`)($|\s)`).ReplaceAllString(text, "${1}"+name+"${2}")
		}
	}
	return text
}

// Observed returns the program to run for a name, given the one that was chosen, when all that it
// reads must be known. It tells the observer of the files that decided the choice.
func (r *Resolver) Observed(chosen shell.Program, name, dir, path string, observer access.Observer) shell.Program {
	for _, file := range r.candidates(name, dir, path) {
		observer.Observe(access.Access{Kind: access.Look, Path: file})
		if shell.LookPath(file, dir, path) != "" {
			break
		}
	}
	base := shell.ProgramName(name)
	reportsFiles := r.tools.Own[base] == nil && (r.utilities[base] != nil || r.tools.Compilers[base] != nil)
	if chosen.Func == nil || reportsFiles {
		return chosen
	}
	// Any other function may read what it likes, so it must be a process to be seen.
	if chosen.Path == "" && r.tools.Own[base] == nil {
		chosen.Path, _ = os.Executable()
	}
	if chosen.Path == "" {
		observer.Lost("it ran " + name + ", whose reads cannot be seen")
		return chosen
	}
	return shell.Program{Path: chosen.Path}
}

// candidates returns the files that a name may mean, in the order in which they are tried.
func (r *Resolver) candidates(name, dir, path string) []string {
	pin, pinned := r.pins[name]
	switch {
	case pin == Builtin || r.replacesPath(shell.ProgramName(name)) || !pinned && r.utilities[name] != nil:
		return nil
	case pinned:
		name = pin
	}
	if filepath.Base(name) != name {
		return []string{access.Within(dir, name)}
	}
	files := filepath.SplitList(path)
	for i, entry := range files {
		files[i] = access.Within(access.Within(dir, entry), name)
	}
	return files
}
