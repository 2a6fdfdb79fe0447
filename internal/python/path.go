package python

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// RealPath resolves the symbolic links in as much of a path as exists, as os.path.realpath does.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	path = filepath.Clean(path)
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(RealPath(parent), filepath.Base(path))
	}
	return path
}

// NormCase puts a clean path in lower case on Windows, as os.path.normcase does.
func NormCase(path string) string {
	if runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}

// IsDir reports whether a path leads to a directory, as os.path.isdir does.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
