package config

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
)

// list returns the sorted names in a directory. A link counts as what it leads to.
func list(dir string) (files, subdirs []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && python.IsDir(filepath.Join(dir, entry.Name())) {
			subdirs = append(subdirs, entry.Name())
		} else {
			files = append(files, entry.Name())
		}
	}
	return files, subdirs, err
}

// firstFile returns the path of the first of the names that dir has, or "".
func (f *finder) firstFile(dir string, names ...string) string {
	for _, name := range names {
		file := filepath.Join(dir, name)
		f.ConfigFiles = append(f.ConfigFiles, file)
		if _, err := os.Stat(file); err == nil {
			return file
		}
	}
	return ""
}

func absolute(dir, name string) string {
	return filepath.Clean((&tool.Call{Dir: dir}).Path(cmp.Or(name, ".")))
}

// relative returns the path in a suite of target, which is root or lies under it.
func relative(root, target string) string {
	return strings.TrimPrefix(filepath.ToSlash(target[len(root):]), "/")
}

// IsLocalFile reports whether a config applies only to its own folder and to those under it.
func IsLocalFile(file string) bool {
	name := filepath.Base(file)
	return name == nativeFile || strings.HasSuffix(strings.TrimSuffix(name, ".py"), ".local.cfg")
}
