package shell

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/source"
)

// differ is one run of the diff builtin.
type differ struct {
	call    *tool.Call
	opts    options
	context int
	ignored *python.Regexp // lines to leave out, or nil
	out     strings.Builder
}

// Diff is the diff builtin.
func Diff(ctx context.Context, call *tool.Call) int {
	opts, paths, err := getopt(call.Args, "wbuI:U:r", "strip-trailing-cr")
	if err != nil {
		return fail(call, "Unsupported: 'diff': %v\n", err)
	}
	d := differ{call: call, opts: opts, context: 3}
	if count, ok := opts["U"]; ok {
		n, err := strconv.ParseUint(count, 10, 31)
		if err != nil {
			return fail(call, "Error: invalid '-U' argument: %s\n", count)
		}
		d.context = int(n)
	}
	if pattern, ok := opts["I"]; ok {
		d.ignored = python.NewRegexp(`\A(?:` + pattern + ")")
	}
	if len(paths) != 2 {
		return fail(call, "Error: missing or extra operand\n")
	}
	for i, path := range paths {
		if path != "-" && path != "/dev/null" {
			paths[i] = within(call.Dir, path)
		} else if opts.has("r") {
			return fail(call, "Error: cannot recursively compare '%s'\n", path)
		}
	}
	compare := d.compareFiles
	if opts.has("r") {
		compare = d.compareTrees
	}
	err = compare(ctx, paths[0], paths[1])
	emit(call, d.out.String())
	if err != nil {
		return fail(call, "Error: 'diff' command failed, %s\n", python.OSError(err))
	}
	return failsIf(d.out.Len() > 0)
}

func (d *differ) compareFiles(ctx context.Context, left, right string) error {
	var texts [2][]byte
	for i, path := range [...]string{left, right} {
		err := readOperand(ctx, d.call, path, func(r io.Reader) (err error) {
			texts[i], err = source.ReadBytes(r)
			return err
		})
		if err != nil {
			return err
		}
	}
	if bytes.Equal(texts[0], texts[1]) {
		return nil
	}
	a, b := string(texts[0]), string(texts[1])
	// As in lit, the options that ignore differences do not apply to binary files.
	binary := !utf8.ValidString(a) || !utf8.ValidString(b)
	var lines [2][]string
	for i, text := range [...]string{a, b} {
		for line := range strings.Lines(text) {
			if !binary {
				if skip, err := d.ignores(line); err != nil {
					return err
				} else if skip {
					continue
				}
				line = d.normalize(line)
			}
			lines[i] = append(lines[i], line)
		}
	}
	if !slices.Equal(lines[0], lines[1]) {
		h := hunks{a: lines[0], b: lines[1], out: &d.out}
		h.write(left, right, d.context, binary || d.opts.has("u") || d.opts.has("U"))
	}
	return nil
}

func (d *differ) ignores(line string) (bool, error) {
	if d.ignored == nil {
		return false, nil
	}
	return d.ignored.Search(line)
}

func (d *differ) normalize(line string) string {
	switch {
	case d.opts.has("w"):
		return strings.Join(strings.Fields(line), "") + "\n"
	case d.opts.has("b"):
		return strings.Join(strings.Fields(line), " ") + "\n"
	case d.opts.has("strip-trailing-cr"):
		return strings.Replace(line, "\r\n", "\n", 1)
	}
	return line
}

func (d *differ) compareTrees(ctx context.Context, left, right string) error {
	a, err := os.Stat(d.call.Path(left))
	if err != nil {
		return err
	}
	b, err := os.Stat(d.call.Path(right))
	switch {
	case err != nil:
		return err
	case !a.IsDir() && !b.IsDir():
		return d.compareFiles(ctx, left, right)
	case !a.IsDir() || !b.IsDir():
		fmt.Fprintf(&d.out, "File %s is a %s while file %s is a %s\n", left, fileKind(a), right, fileKind(b))
		return nil
	}

	holders := map[string][]string{}
	for _, dir := range [...]string{left, right} {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			holders[entry.Name()] = append(holders[entry.Name()], dir)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(holders)) {
		if dirs := holders[name]; len(dirs) == 1 {
			fmt.Fprintf(&d.out, "Only in %s: %s\n", dirs[0], name)
		} else if err := d.compareTrees(ctx, filepath.Join(left, name), filepath.Join(right, name)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func fileKind(info os.FileInfo) string {
	switch {
	case info.IsDir():
		return "directory"
	case info.Size() == 0:
		return "regular empty file"
	}
	return "regular file"
}
