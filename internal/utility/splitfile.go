package utility

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
	"github.com/mlirtest/mlirtest/internal/source"
)

// splitFile writes each part of a file, which starts at a line such as "//--- NAME", to a file of
// that name in a directory.
func splitFile(ctx context.Context, call *tool.Call) int {
	var leadingLines bool
	flags := llvmflag.Set{
		Overview: "Write each part of a file, which starts at a line that matches '^(.|//)--- <part>', to <directory>/<part>",
		Usage:    "filename directory",
		MaxArgs:  2,
	}
	flags.Bool(&leadingLines, "leading-lines", "Preserve line numbers")
	flags.Bool(new(bool), "no-leading-lines", "Don't preserve line numbers (default)")
	args, status, ok := flags.ParseCall(call)
	if !ok {
		return status
	}
	if len(args) < 2 || args[0] == "" || args[1] == "" {
		missing := "output directory"
		if len(args) == 0 || args[0] == "" {
			missing = "input filename"
		}
		return complain(call, 1, "%s: error: %s is not specified", filepath.Base(call.Name), missing)
	}
	fail := func(file string, err error) int {
		reason := err.Error()
		if _, ok := errors.AsType[*os.PathError](err); ok {
			reason = source.Strerror(err)
		}
		return complain(call, 1, "%s: error: %s: %s", filepath.Base(call.Name), file, reason)
	}

	input, output := args[0], args[1]
	text, err := source.ReadInput(call, input)
	if err != nil {
		return fail(input, err)
	}
	parts := Parts(text)
	if !checkNames(call, input, parts) {
		return 1
	}
	if len(parts) == 0 {
		return fail(input, errors.New("no part separator was found"))
	}
	if err := clearForDirectory(call.OutputPath(output), call.Path(input)); err != nil {
		return fail(output, err)
	}
	newline := []byte("\n")
	if bytes.Contains(text, []byte("\r\n")) {
		newline = []byte("\r\n")
	}
	for _, p := range parts {
		body := text[p.Start:p.End]
		if leadingLines {
			body = append(bytes.Repeat(newline, p.line), body...)
		}
		path := filepath.Join(output, p.Name)
		if err := errors.Join(ctx.Err(), writeFile(call.OutputPath(path), body)); err != nil {
			return fail(path, err)
		}
	}
	return 0
}

// A Part is a piece of a text that split-file writes to a file of its own.
type Part struct {
	Name       string
	Start, End int // the offsets of its contents

	separator string // the line before them
	line      int    // and its number
}

// Parts returns the parts of a text, whether or not their names are valid.
func Parts(text []byte) (parts []Part) {
	number, offset := 0, 0
	for line := range bytes.Lines(text) {
		number, offset = number+1, offset+len(line)
		rest, slashes := bytes.CutPrefix(line, []byte("//"))
		if !slashes {
			rest = line[1:]
		}
		if !bytes.HasPrefix(rest, []byte("--- ")) {
			continue
		}
		if len(parts) > 0 {
			parts[len(parts)-1].End = offset - len(line)
		}
		separator := strings.TrimSuffix(strings.TrimSuffix(string(line), "\n"), "\r")
		name := separator[len(line)-len(rest)+len("--- "):]
		parts = append(parts, Part{Name: name, Start: offset, End: len(text), separator: separator, line: number})
	}
	return parts
}

// checkNames reports every part with a bad name, and whether there was none.
func checkNames(call *tool.Call, file string, parts []Part) (ok bool) {
	ok = true
	seen := map[string]bool{}
	for _, p := range parts {
		var problem string
		switch {
		case p.Name == "":
			problem = "empty part name"
		case p.Name != strings.TrimSpace(p.Name):
			problem = "part name cannot have leading or trailing space"
		case seen[p.Name]:
			problem = "'" + p.separator + "' occurs more than once"
		default:
			seen[p.Name] = true
			continue
		}
		complain(call, 1, "%s:%d: error: %s", file, p.line, problem)
		ok = false
	}
	return ok
}

// clearForDirectory removes a file, left by an earlier run, that stands where the output goes.
func clearForDirectory(output, input string) error {
	info, err := os.Stat(output)
	switch {
	case err != nil || info.IsDir():
		return nil
	case !info.Mode().IsRegular():
		return errors.New("output cannot be a special file")
	}
	if inputInfo, err := os.Stat(input); err == nil && os.SameFile(info, inputInfo) {
		return errors.New("output cannot be the input file")
	}
	return os.Remove(output)
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
