package verifydiag

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Func compiles one part of an input as if it were the whole, so the first line of part.Text is
// line 1. A diagnostic with a Line is in the part if its File is part.Name or is empty. The
// function may write its output to the part.
type Func func(ctx context.Context, part *Part) []Diagnostic

// Tool makes a command of a compiler. It reads a file or standard input, and takes mlir-opt's
// --verify-diagnostics, --split-input-file and -o. Without the first of those, it prints each
// diagnostic with its source line, and exits with 1 if one is an error.
func Tool(compile Func) tool.Func {
	return func(ctx context.Context, call *tool.Call) int {
		flags := &Flags{Overview: call.Name, Usage: "<input file>", MaxArgs: 1}
		driver := NewDriver(flags)
		args, status, ok := flags.ParseCall(call)
		if !ok {
			return status
		}
		return driver.Run(ctx, call, append(args, "-")[0], compile)
	}
}

// Run compiles each part of a file, which is standard input for "-", and returns the exit status.
func (d *Driver) Run(ctx context.Context, call *tool.Call, file string, compile Func) int {
	input, err := source.OpenInput(call, file)
	if err != nil {
		_, _ = fmt.Fprintln(call.Stderr, err)
		return 1
	}
	d.markOnlyOutput = true
	return d.RunParts(ctx, call, input.Name, input.Data, func(part *Part) bool {
		ok := true
		for _, diagnostic := range compile(ctx, part) {
			diagnostic = part.inWholeFile(diagnostic)
			ok = ok && diagnostic.Severity != Error
			if part.Verifier != nil {
				part.Verifier.Check(part.Stderr, diagnostic)
			} else {
				showDiagnostic(part.Stderr, input, diagnostic)
			}
		}
		return ok
	})
}

// inWholeFile moves a diagnostic from the part's own lines to those of the file.
func (p *Part) inWholeFile(d Diagnostic) Diagnostic {
	switch {
	case d.File != "" && d.File != p.Name:
	case d.Line < 1:
		d.File = ""
	default:
		if d.Line == 1 && d.Column > 0 {
			d.Column += p.Column - 1
		}
		d.File, d.Line = p.Name, d.Line+p.Line-1
	}
	return d
}

// TB is the part of [testing.TB] that [Expect] needs.
type TB interface {
	Helper()
	Context() context.Context
	Errorf(format string, args ...any)
}

// Expect fails a test unless the compiler's diagnostics on text are just those that its expected-*
// comments name. It splits text at each [DefaultMarker].
func Expect(t TB, compile Func, text string) {
	t.Helper()
	var report strings.Builder
	call := &tool.Call{Stdin: strings.NewReader(text), Stdout: io.Discard, Stderr: &report}
	driver := &Driver{InputMarker: DefaultMarker, Verify: true}
	if driver.Run(t.Context(), call, "-", compile) != 0 {
		t.Errorf("%s", cmp.Or(strings.TrimSpace(report.String()), "the test has ended"))
	}
}

// Errors turns Go errors into diagnostics. It reads the "file:line:column: " that starts a message,
// as those of go/parser and go/types do; the column may be missing, and a severity may follow.
// Joined errors, and lists such as a scanner.ErrorList, give one each. A nil error gives none.
func Errors(errs ...error) []Diagnostic {
	var all []Diagnostic
	for _, err := range errs {
		if members, isList := membersOf(err); isList {
			all = append(all, Errors(members...)...)
		} else if err != nil {
			all = append(all, parseError(err.Error()))
		}
	}
	return all
}

// membersOf knows scanner.ErrorList by its shape, since importing it would slow every tool's start.
func membersOf(err error) (members []error, isList bool) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap(), true
	}
	list := reflect.ValueOf(err)
	if list.Kind() != reflect.Slice || !list.Type().Elem().Implements(reflect.TypeFor[error]()) {
		return nil, false
	}
	for i := range list.Len() {
		member, _ := list.Index(i).Interface().(error)
		members = append(members, member)
	}
	return members, true
}

func parseError(text string) Diagnostic {
	d := Diagnostic{Severity: Error, Message: text}
	place, message, _ := strings.Cut(text, ": ")
	rest, last, ok := cutNumber(":" + place) // the colon stands in for a missing file name
	if !ok || message == "" || rest == "" {
		return d
	}
	d.Line, d.Message = last, message
	if file, line, hasColumn := cutNumber(rest); hasColumn {
		rest, d.Line, d.Column = file, line, last
	}
	d.File = strings.TrimPrefix(rest, ":")
	for severity := Error; severity <= Note; severity++ {
		if message, found := strings.CutPrefix(message, severity.String()+": "); found {
			d.Severity, d.Message = severity, message
		}
	}
	return d
}
