package utility

import (
	"bytes"
	"context"
	"io"
	"strconv"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Count succeeds if standard input has exactly as many newlines as its argument says.
func Count(ctx context.Context, call *tool.Call) int {
	if len(call.Args) != 1 {
		return complain(call, 2, "usage: %s <expected line count>", call.Name)
	}
	want, err := strconv.ParseUint(call.Args[0], 10, 64)
	if err != nil {
		return complain(call, 2, "%s: invalid count argument '%s'", call.Name, call.Args[0])
	}
	counter := lineCounter{ctx: ctx}
	if _, err := io.Copy(&counter, call.Stdin); err != nil {
		return complain(call, 3, "%s: error reading stdin", call.Name)
	}
	if counter.lines != want {
		return complain(call, 1, "Expected %d lines, got %d.", want, counter.lines)
	}
	return 0
}

type lineCounter struct {
	ctx   context.Context
	lines uint64
}

func (c *lineCounter) Write(p []byte) (int, error) {
	c.lines += uint64(bytes.Count(p, []byte{'\n'}))
	return len(p), c.ctx.Err()
}
