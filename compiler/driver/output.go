package driver

import (
	"fmt"
	"io"
)

// Fail prints an error that has no place in the source, and returns the exit status for it.
func Fail(w io.Writer, err error) int {
	_, _ = fmt.Fprintln(w, err)
	return 1
}
