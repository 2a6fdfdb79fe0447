package shell

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// CallTool runs an in-process tool as [Run] does, and turns its panic into a crash.
func CallTool(ctx context.Context, run tool.Func, call *tool.Call) (status int) {
	if call.Stdin == nil {
		call.Stdin = strings.NewReader("")
	}
	stderr := call.Stderr
	defer func() {
		if cause := recover(); cause != nil {
			_, _ = fmt.Fprintf(stderr, "%s: panic: %v\n\n%s", call.Name, cause, debug.Stack())
			status = StatusAborted
		}
	}()
	if slices.ContainsFunc(call.Args, namesOwnStream) {
		run = withStreamsAsFiles(run)
	}
	status = run(ctx, call)
	if ctx.Err() != nil {
		return StatusKilled
	}
	return status
}

// namesOwnStream reports whether an argument is a file whose meaning depends on the process.
func namesOwnStream(arg string) bool {
	return strings.Contains(arg, "/dev/std") || strings.Contains(arg, "/fd/")
}

// withStreamsAsFiles gives a tool streams that it can open by their [tool.Call.Path].
func withStreamsAsFiles(run tool.Func) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		files := *call
		stdin, release, err := asInputFile(call.Stdin)
		if err != nil {
			return fail(call, "%s: %v\n", call.Name, err)
		}
		defer release()
		files.Stdin = stdin
		for _, stream := range []*io.Writer{&files.Stdout, &files.Stderr} {
			if stream == &files.Stderr && call.Stderr == call.Stdout {
				files.Stderr = files.Stdout
				break
			}
			file, release, err := asOutputFile(*stream)
			if err != nil {
				return fail(call, "%s: %v\n", call.Name, err)
			}
			defer release()
			*stream = file
		}
		return run(ctx, &files)
	}
}

// asInputFile returns a file with the contents of a stream, or nil for nil.
func asInputFile(in io.Reader) (file io.Reader, release func(), err error) {
	if _, isFile := in.(*os.File); isFile || in == nil {
		return in, func() {}, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	go func() {
		_ = copyPooled(w, in) // the reader need not take it all
		_ = w.Close()
	}()
	return r, func() { _ = r.Close() }, nil
}

// asOutputFile returns a file that leads to a stream. All has arrived there once release returns.
func asOutputFile(out io.Writer) (file io.Writer, release func(), err error) {
	if _, isFile := out.(*os.File); isFile {
		return out, func() {}, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	copied := make(chan struct{})
	go func() {
		_ = copyPooled(out, r) // closing r passes a failure on to the writer
		_ = r.Close()
		close(copied)
	}()
	return w, func() {
		_ = w.Close()
		<-copied
	}, nil
}
