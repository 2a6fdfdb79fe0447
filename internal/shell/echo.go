package shell

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// lit has two echos, and suites depend on both: its own, whose escapes are Python's, for a lone
// command, and the system's, whose escapes give bytes, in a pipeline.

var errEchoGlob = errors.New("echo takes a glob only in a pipeline; quote the * or ? to print it")

func (sh *shell) echo(j *job) error {
	if err := sh.redirect(j); err != nil {
		return err
	}
	if j.files[0] != nil || j.files[2] != nil || j.stderrJoined {
		return refuse("stdin and stderr redirects not supported for %s", j.Args[0])
	}
	if slices.ContainsFunc(j.words[1:], func(w Word) bool { return w.Glob != "" }) {
		return errEchoGlob
	}
	j.run = func(_ context.Context, call *tool.Call) int {
		args, escapes, ending := call.Args, false, "\n"
		for ; len(args) > 0 && (args[0] == "-e" || args[0] == "-n"); args = args[1:] {
			if args[0] == "-e" {
				escapes = true
			} else {
				ending = ""
			}
		}
		text := strings.Join(args, " ")
		if escapes {
			text, _ = unescape(text, pythonEscape)
		}
		return emit(call, text+ending)
	}
	return nil
}

func pipedEcho(_ context.Context, call *tool.Call) int {
	args, flags := call.Args, ""
	for ; len(args) > 0 && len(args[0]) > 1 && strings.TrimRight(args[0], "neE") == "-"; args = args[1:] {
		flags += args[0]
	}
	text, whole := strings.Join(args, " "), true
	if strings.LastIndex(flags, "e") > strings.LastIndex(flags, "E") {
		text, whole = unescape(text, systemEscape)
	}
	if whole && !strings.Contains(flags, "n") {
		text += "\n"
	}
	return emit(call, text)
}

// escape decodes the text after a backslash. It returns the value and the length that it used:
// zero if that is no escape, and negative if it ends the output.
type escape func(text string) (value string, n int)

// unescape decodes text, and reports whether it reached the end.
func unescape(text string, decode escape) (string, bool) {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, `\`)
		if rest == "" {
			return out.String() + text, true
		}
		out.WriteString(before)
		value, n := decode(rest)
		if i := strings.IndexByte(`abfnrtv\`, rest[0]); i >= 0 {
			value, n = "\a\b\f\n\r\t\v\\"[i:i+1], 1
		} else if n == 0 {
			value = `\`
		} else if n < 0 {
			return out.String(), false
		}
		out.WriteString(value)
		text = rest[n:]
	}
}

func pythonEscape(text string) (string, int) {
	if text[0] == '\'' || text[0] == '"' {
		return text[:1], 1
	}
	if i := strings.IndexByte("xuU", text[0]); i >= 0 {
		if code, n := leadingNumber(text[1:], 16, 2<<i); n == 2<<i && code <= utf8.MaxRune {
			return string(rune(code)), n + 1
		}
	}
	code, n := leadingNumber(text, 8, 3)
	return string(rune(code)), n
}

func systemEscape(text string) (string, int) {
	code, n := leadingNumber(text, 8, 3)
	switch text[0] {
	case 'c':
		return "", -1
	case 'e':
		code, n = 0x1b, 1
	case '0':
		code, n = leadingNumber(text, 8, 4)
	case 'x':
		if code, n = leadingNumber(text[1:], 16, 2); n > 0 {
			n++
		}
	}
	return string([]byte{byte(code)}), n
}

// leadingNumber parses at most limit digits from the start of text, and counts them.
func leadingNumber(text string, base, limit int) (value uint64, n int) {
	for n = min(limit, len(text)); n > 0; n-- {
		if value, err := strconv.ParseUint(text[:n], base, 32); err == nil {
			return value, n
		}
	}
	return 0, 0
}
