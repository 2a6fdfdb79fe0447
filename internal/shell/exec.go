package shell

import (
	"context"
	"io"
	"os"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Exec runs one program with no shell, as [Run] runs each of its own: until it exits or the
// context ends, and leaving no process behind. A negative status is a signal's number.
// The error says why the program could not be started.
func Exec(ctx context.Context, path string, call tool.Call) (status int, err error) {
	if _, isFile := call.Stdin.(*os.File); call.Stdin != nil && !isFile {
		r, w, err := os.Pipe()
		if err != nil {
			return 0, err
		}
		defer func() { _ = r.Close() }()
		go func(input io.Reader) {
			_, _ = io.Copy(w, input) // the program need not read it all
			_ = w.Close()
		}(call.Stdin)
		call.Stdin = r
	}
	var started children
	defer started.killAll()
	status, _, err = started.run(ctx, path, &call, limits{})
	return status, err
}
