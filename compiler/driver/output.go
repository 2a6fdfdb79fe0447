package driver

import (
	"fmt"
	"io"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

// writeOutput writes a tool's finished output to the file that -o names, or to standard output
// for "-" or "".
func writeOutput(call *tool.Call, name string, output ...[]byte) error {
	if name == "-" || name == "" {
		return source.WriteOutput(call, "-", output...)
	}
	if err := source.WriteOutput(call, name, output...); err != nil {
		return fmt.Errorf("cannot open output file '%s': %s", name, source.Strerror(err))
	}
	return nil
}

// Fail prints an error that has no place in the source, and returns the exit status for it.
func Fail(w io.Writer, err error) int {
	_, _ = fmt.Fprintln(w, err)
	return 1
}
