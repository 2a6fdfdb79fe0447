package shell

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Program is what a command's name stands for. The zero Program means that there is none.
type Program struct {
	Func tool.Func // if set, the command runs in process
	// Path is the executable file. Beside Func it is optional, and is started instead once a
	// test has set a umask or a ulimit, which only a process can have.
	Path string
}

// Resolver finds the program for a name, given the command's directory and its PATH variable.
// It is called from many goroutines.
type Resolver func(name, dir, path string) Program

// LookPath returns the executable file for a name, or "". A name that is not bare is taken
// relative to dir, and so are the relative entries of path.
func LookPath(name, dir, path string) string {
	dirs := []string{dir}
	if isBare(name) {
		dirs = filepath.SplitList(path)
	}
	for _, entry := range dirs {
		if file, err := exec.LookPath(within(within(dir, entry), name)); err == nil {
			return file
		}
	}
	return ""
}

func isBare(name string) bool { return !strings.Contains(filepath.ToSlash(name), "/") }

// within resolves a name against a directory. Unlike filepath.Join it keeps "..", whose meaning
// depends on symbolic links.
func within(dir, name string) string {
	switch {
	case name == "/dev/null":
		return os.DevNull
	case dir == "" || filepath.VolumeName(name) != "":
		return name
	case name != "" && os.IsPathSeparator(name[0]):
		return filepath.VolumeName(dir) + name
	}
	return strings.TrimSuffix(dir, string(filepath.Separator)) + string(filepath.Separator) + name
}

// Cached remembers the answers of r that a test cannot be expected to change: the programs of
// bare names on the suite's own PATH, and the absolute paths that run in process.
func Cached(suitePath string, r Resolver) Resolver {
	var known sync.Map
	perDir := slices.ContainsFunc(filepath.SplitList(suitePath), func(entry string) bool { return !filepath.IsAbs(entry) })
	type query struct{ name, dir string }
	return func(name, dir, path string) Program {
		bare := isBare(name)
		if bare && path != suitePath || !bare && !filepath.IsAbs(name) {
			return r(name, dir, path)
		}
		key := query{name: name}
		if perDir {
			key.dir = dir
		}
		if p, ok := known.Load(key); ok {
			return p.(Program)
		}
		p := r(name, dir, path)
		if p.Func != nil || bare && p.Path != "" {
			known.Store(key, p)
		}
		return p
	}
}

// ProgramName is the name that a program has when it is started from this file.
func ProgramName(file string) string {
	name := filepath.Base(file)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".exe") {
		name = strings.TrimSuffix(name, extension)
	}
	// On Windows, lit configs put the paths of their tools in lower case.
	if runtime.GOOS == "windows" && strings.EqualFold(name, "FileCheck") {
		return "FileCheck"
	}
	return name
}
