package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/programs"
)

const linkUsage = `Usage: mlirtest link DIR

Makes a link to this binary in DIR for each tool. A file that is already there is left alone.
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

func wantsHelp(call *tool.Call) bool {
	return len(call.Args) == 1 && (call.Args[0] == "--help" || call.Args[0] == "-h")
}

func linkAs(path string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return programs.Link(self, path)
}
