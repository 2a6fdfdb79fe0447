package shell

import (
	"context"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Exec runs one program with no shell, as [Run] runs each of its own: until its output or the
// context ends, and leaving no process behind. A negative status is a signal's number.
// The error says why the program could not be started.
func Exec(ctx context.Context, path string, call tool.Call) (status int, err error) {
	stdin, release, err := asInputFile(call.Stdin)
	if err != nil {
		return 0, err
	}
	defer release()
	call.Stdin = stdin
	var started children
	defer started.killAll()
	status, _, err = started.run(ctx, path, &call, limits{})
	return status, err
}
