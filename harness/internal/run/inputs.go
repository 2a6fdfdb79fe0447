package run

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// TouchInputs looks at every file that the tests may depend on. The go command caches a pass
// until a file that this process looked at changes, and cannot see what child processes read.
func (r *Runner) TouchInputs(dir string) {
	files, _ := r.Used()
	roots := map[string]bool{dir: true}
	for _, t := range r.Found.Tests {
		if !roots[t.Suite.SourceRoot] && t.Suite.File != "" {
			roots[t.Suite.SourceRoot] = true
			files = append(files, t.Suite.File)
		}
	}
	for root := range roots {
		WalkSources(root, func(path string, _ fs.DirEntry) { files = append(files, path) })
	}
	for _, file := range files {
		_, _ = os.Stat(file)
	}
	_ = os.Getenv("PATH") // variables are watched in the same way
}

// WalkSources visits what is under a directory, except for what is hidden or written by tests.
func WalkSources(root string, visit func(path string, entry fs.DirEntry)) {
	// The final separator makes it follow a root that is a link. It skips what it cannot read.
	root += string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case path == root || !IsScratch(entry.Name()):
			visit(filepath.Clean(path), entry)
		case entry.IsDir():
			return filepath.SkipDir
		}
		return nil
	})
}

// IsScratch reports whether a file's name marks it as hidden, as a test's output or as an editor's.
func IsScratch(name string) bool {
	return name == OutputDir || name == "__pycache__" || strings.IndexAny(name, ".#") == 0 || strings.HasSuffix(name, "~")
}
