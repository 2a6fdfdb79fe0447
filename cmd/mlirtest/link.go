package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
	"github.com/mlirtest/mlirtest/internal/python"
)

const linkUsage = `Usage: mlirtest link DIR

Makes a link to this binary in DIR for each tool. A file that is already there is left alone.
lit is a script that Python can run too, so it can be CMake's LLVM_EXTERNAL_LIT.
`

func link(_ context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		_, _ = fmt.Fprint(call.Stdout, linkUsage)
		return 0
	}
	if len(call.Args) != 1 || strings.HasPrefix(call.Args[0], "-") {
		_, _ = fmt.Fprint(call.Stderr, linkUsage)
		return 2
	}
	status := 0
	for _, c := range tools() {
		if err := linkAs(filepath.Join(call.Path(call.Args[0]), c.Name)); err != nil {
			_, _ = fmt.Fprintf(call.Stderr, "mlirtest link: error: %v\n", err)
			status = 1
		}
	}
	return status
}

func linkAs(path string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if filepath.Base(path) != "lit" {
		return programs.Link(self, path)
	}
	if runtime.GOOS == "windows" {
		return errors.Join(programs.Link(self, path), writeLitScript(self, path+".py"))
	}
	return writeLitScript(self, path)
}

// litScript is a program both for sh and for Python, with which CMake runs lit. To Python its
// second line is only a string.
const litScript = `#!/bin/sh
"exec" %[1]s "lit" "$@"
import os, subprocess, sys
command = [%[1]s, "lit"] + sys.argv[1:]
if os.name == "nt":
    sys.exit(subprocess.call(command))
os.execv(command[0], command)
`

func writeLitScript(self, path string) error {
	if !utf8.ValidString(self) || strings.ContainsFunc(self, unicode.IsControl) {
		return fmt.Errorf("a script cannot name %q; move mlirtest to a folder with a plainer name", self)
	}
	// Both languages join strings that touch, and agree on these escapes.
	quoted := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `"'$'"`, "`", "\"'`'\"").Replace(self) + `"`
	script := fmt.Appendf(nil, litScript, quoted)
	if info, err := os.Lstat(path); err == nil {
		if there, _ := os.ReadFile(path); bytes.Equal(there, script) {
			return nil
		}
		// Only a link to this binary gives way to the script.
		if info.Mode()&os.ModeSymlink == 0 || python.RealPath(path) != python.RealPath(self) {
			return fmt.Errorf("%s is another program; remove it to replace it", path)
		}
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return os.WriteFile(path, script, 0o777)
}
