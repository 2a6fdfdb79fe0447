package run

import (
	"io/fs"
	"path/filepath"
	"strings"
)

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
