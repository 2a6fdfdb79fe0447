package shell

import (
	"context"
	"io"
	"os"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
)

func cat(ctx context.Context, call *tool.Call) int {
	opts, names, err := getopt(call.Args, "v", "show-nonprinting")
	if err != nil {
		return fail(call, "Unsupported: 'cat':  %v\n", err)
	}
	out := call.Stdout
	if len(opts) > 0 {
		out = visibleWriter{out}
	}
	if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range names {
		err := readOperand(ctx, call, name, func(in io.Reader) error { return copyPooled(out, in) })
		if err != nil {
			return fail(call, "%s", python.OSError(err))
		}
	}
	return 0
}

// readOperand gives read the file, or the standard input, that a builtin's operand names.
func readOperand(ctx context.Context, call *tool.Call, name string, read func(io.Reader) error) error {
	in := call.Stdin
	if name == "/dev/null" {
		return nil
	}
	if fd, isStream := call.Descriptor(name); name != "-" && (!isStream || fd != 0) {
		f, err := call.Open(within(call.Dir, name))
		if pathErr, ok := err.(*os.PathError); ok {
			pathErr.Path = name
			return pathErr
		}
		defer func() { _ = f.Close() }()
		// Closing the file is what ends the copy of an endless one.
		defer context.AfterFunc(ctx, func() { _ = f.Close() })()
		in = f
	}
	return read(in)
}

// visibleWriter writes control characters as ^X, and bytes past ASCII as M-x.
type visibleWriter struct{ out io.Writer }

func (w visibleWriter) Write(p []byte) (int, error) {
	text := make([]byte, 0, len(p))
	for _, c := range p {
		if c == '\t' || c == '\n' {
			text = append(text, c)
			continue
		}
		if c >= 0x80 {
			text, c = append(text, "M-"...), c-0x80
		}
		if c < ' ' || c == 0x7f {
			text, c = append(text, '^'), c^0x40
		}
		text = append(text, c)
	}
	_, err := w.out.Write(text)
	return len(p), err
}
