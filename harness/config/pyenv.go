package config

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/harness/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// findPython returns the python3 on the PATH, or "".
func findPython(opts *Options) string {
	found := shell.LookPath("python3", opts.Dir, opts.getenv("PATH"))
	if filepath.Base(filepath.Dir(found)) != "shims" {
		return found
	}
	// pyenv's shim spends a tenth of a second in bash, longer than a few hundred tests take,
	// so go straight to the interpreter that it would start. Unusual setups still get the shim.
	root := filepath.Dir(filepath.Dir(found))
	if firstFile(root, "version") == "" {
		return found
	}
	version := cmp.Or(opts.getenv("PYENV_VERSION"), pyenvVersion(root, absolute(opts.Dir, opts.getenv("PYENV_DIR"))))
	return cmp.Or(shell.LookPath("python3", opts.Dir, filepath.Join(root, "versions", version, "bin")), found)
}

// pyenvVersion returns the text of the nearest .python-version file, or else of the global one.
func pyenvVersion(root, dir string) string {
	file := firstFile(dir, ".python-version")
	for ; file == "" && dir != filepath.Dir(dir); file = firstFile(dir, ".python-version") {
		dir = filepath.Dir(dir)
	}
	text, _ := source.ReadFile(cmp.Or(file, filepath.Join(root, "version"))) // no version names no interpreter
	return strings.TrimSpace(string(text))
}
