package script

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/mlirtest/mlirtest/internal/python"
)

// expandPaths applies the built-in substitutions. It makes one pass, so a path that contains
// "%s" stays as it is.
func (x *Expansion) expandPaths(line string) string {
	if !strings.Contains(line, "%") {
		return line
	}
	var out strings.Builder
	out.Grow(len(line) + 2*len(x.Source))
	var quote byte
	for {
		text, rest, found := strings.Cut(line, "%")
		out.WriteString(text)
		if !found {
			return out.String()
		}
		value, n := x.builtin(rest)
		line = rest[n:]
		if x.QuotePaths {
			quote = quoteAfter(text, quote)
		}
		if n == 0 {
			out.WriteByte('%')
			continue
		}
		if x.QuotePaths {
			value = quotePath(value, quote)
		}
		out.WriteString(strings.ReplaceAll(value, "%", percentMark))
	}
}

// builtin returns the value of the substitution whose name starts text, and that name's length.
func (x *Expansion) builtin(text string) (value string, n int) {
	switch {
	case strings.HasPrefix(text, "{"):
		name, _, closed := strings.Cut(text[1:min(len(text), len("{/s:regex_replacement}"))], "}")
		value = x.braced(name)
		if closed && value != "" {
			return value, len(name) + 2
		}
		return "", 0
	case strings.HasPrefix(text, "basename_t"):
		return filepath.Base(x.TempBase), len("basename_t")
	case strings.HasPrefix(text, "/et"):
		return strings.ReplaceAll(x.path("t"), `\`, `\\\\\\\\`), len("/et")
	case strings.HasPrefix(text, "/"):
		value, n = filepath.ToSlash(x.path(text[1:min(2, len(text))])), 2
	case strings.HasPrefix(text, ":"):
		value, n = relativeForm(x.path(text[1:min(2, len(text))])), 2
	default:
		value, n = x.path(text[:min(1, len(text))]), 1
	}
	if value == "" {
		return "", 0
	}
	return value, n
}

// braced returns the value of %{name}, or "" if that is not built in.
func (x *Expansion) braced(name string) string {
	switch name {
	case "pathsep":
		return string(os.PathListSeparator)
	case "fs-sep":
		return string(os.PathSeparator)
	case "fs-src-root":
		return filepath.VolumeName(x.Source) + string(os.PathSeparator)
	case "fs-tmp-root":
		return filepath.VolumeName(x.TempBase) + string(os.PathSeparator)
	case "s:basename":
		return filepath.Base(x.Source)
	case "t:stem":
		return filepath.Base(x.TempBase)
	}
	name, slashes := strings.CutPrefix(name, "/")
	letter, form, _ := strings.Cut(name, ":")
	switch path := x.path(letter); {
	case path == "":
		return ""
	case form == "real" && slashes:
		return filepath.ToSlash(python.RealPath(path))
	case form == "real":
		return python.RealPath(path)
	case form == "regex_replacement" && slashes:
		return strings.NewReplacer("@", `\@`, "&", `\&`).Replace(filepath.ToSlash(path))
	}
	return ""
}

// path returns the path that a letter stands for, or "".
func (x *Expansion) path(letter string) (path string) {
	switch letter {
	case "s":
		path = x.Source
	case "S", "p":
		path = cmp.Or(x.SourceDir, filepath.Dir(x.Source))
	case "t":
		path = x.TempBase + ".tmp"
	case "T": // lit 22 dropped it, but older suites use it
		path = filepath.Dir(x.TempBase)
	}
	if x.ForwardSlashes {
		return filepath.ToSlash(path)
	}
	return path
}

// relativeForm makes an absolute path fit to append to another: /a is a, and C:\a is C/a.
func relativeForm(path string) string {
	if filepath.VolumeName(path) != "" {
		return strings.Replace(filepath.ToSlash(path), ":", "", 1)
	}
	return strings.TrimPrefix(path, "/")
}

// quoteAfter returns the quote that is open after text, given the one that is open before it.
func quoteAfter(text string, quote byte) byte {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		}
	}
	return quote
}

// quotePath writes a path so that the shell reads it back unchanged where a quote is open, or none is.
func quotePath(path string, quote byte) string {
	switch {
	case !strings.ContainsAny(path, " \t\n'\"\\|&;<>*?[$`()"):
		return path
	case quote == 0:
		return python.ShellQuote(path)
	}
	return string(quote) + python.ShellQuote(path) + string(quote)
}
