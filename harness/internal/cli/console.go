package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"golang.org/x/term"

	"github.com/mlirtest/mlirtest/harness/internal/report"
	"github.com/mlirtest/mlirtest/harness/tool"
)

// checkedWriter keeps a write's error for later, so that a run with no console still writes its reports.
type checkedWriter struct {
	io.Writer
	failure atomic.Pointer[error]
}

func (w *checkedWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	if err != nil {
		w.failure.CompareAndSwap(nil, &err)
	}
	return n, err
}

// printf is for the console, where a failure to write leaves nowhere to report it.
func printf(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// fitConsole settles what the flags leave to the kind of output.
func (o *options) fitConsole(call *tool.Call) {
	if file, ok := call.Stdout.(*os.File); ok && call.Getenv("TERM") != "dumb" {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && enableEscapes(file) {
			o.View.Width = width
			if width == 0 {
				o.View.Width = 80
			}
		}
	}
	forced := call.Getenv("FORCE_COLOR") != "" && !o.AsLit
	o.View.Color = (o.View.Width > 0 || forced) && call.Getenv("NO_COLOR") == ""
	if o.View.Width == 0 || o.AsLit {
		return
	}
	if !o.progressChosen {
		o.View.Progress = true
	}
	if !o.resultsChosen && o.View.Progress {
		o.View.Results = max(report.Failed, o.View.Output)
	}
}
