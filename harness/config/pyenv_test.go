package config_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/mlirtest/mlirtest/harness/config"
)

func TestPyenvChoosesTheInterpreter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the interpreters here are shell scripts")
	}
	dir := files{
		"pyenv/version": "global\n", "pyenv/shims/python3": "#!/bin/sh\nexit 10",
		"pyenv/versions/global/bin/python3": "#!/bin/sh\nexit 11",
		"pyenv/versions/local/bin/python3":  "#!/bin/sh\nexit 12",
		"plain/lit.cfg":                     "", "project/.python-version": "local\n", "project/test/lit.cfg": "",
	}.write(t)
	for _, bin := range []string{"shims", "versions/global/bin", "versions/local/bin"} {
		if err := os.Chmod(filepath.Join(dir, "pyenv", bin, "python3"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct{ dir, version, status string }{
		{"plain", "", "11"}, {"project/test", "", "12"}, {"project/test", "global", "11"}, {"plain", "system", "10"},
	} {
		env := []string{"PATH=" + filepath.Join(dir, "pyenv", "shims"), "PYENV_VERSION=" + c.version}
		contains(t, discover(t, filepath.Join(dir, c.dir), config.Options{Env: env}, ".").messages, "with status "+c.status)
	}
}
