package python

import (
	"fmt"
	"strings"
)

// flags are those of Python's inline flags that the engine lacks or reads otherwise.
type flags struct{ ascii, verbose bool }

// translate rewrites a Python pattern in the engine's .NET syntax. Named groups become numbered
// ones, because .NET would count them after all the others.
func translate(pattern string) (translated string, groups map[string]int) {
	var out strings.Builder
	groups = map[string]int{}
	count := 0
	var current flags
	var outer []flags // of each open group's surroundings
	for rest := pattern; rest != ""; {
		n := atomLength(rest)
		atom := rest[:n]
		if atom == "(" {
			outer = append(outer, current)
		}
		switch {
		case current.verbose && atom == "#":
			comment, _, _ := strings.Cut(rest, "\n")
			atom, n = "", len(comment)
		case current.verbose && n == 1 && strings.Contains(" \t\n\r\f\v", atom):
			atom = ""
		case atom == `\Z`:
			atom = `\z`
		case atom == `\_`:
			atom = "_"
		case atom[0] == '\\' && current.ascii:
			atom = asciiEscape(atom)
		case atom[0] == '[' && n > 1:
			atom = translateClass(atom, current.ascii)
		case strings.HasPrefix(atom, "{,"):
			atom = "{0" + atom[1:]
		case strings.HasPrefix(rest, "(?P<") && strings.Contains(rest, ">"):
			n = strings.IndexByte(rest, '>') + 1
			count++
			groups[rest[4:n-1]] = count
		case strings.HasPrefix(rest, "(?P=") && strings.Contains(rest, ")"):
			n = strings.IndexByte(rest, ')') + 1
			if number, ok := groups[rest[4:n-1]]; ok {
				atom = fmt.Sprintf(`(?:\%d)`, number)
			} else {
				atom = rest[:n]
			}
			outer = outer[:len(outer)-1]
		case flagsLength(rest) > 0:
			n = flagsLength(rest)
			atom = current.apply(rest[:n])
			if rest[n-1] == ')' {
				outer = outer[:len(outer)-1]
			}
		case atom == "(" && !strings.HasPrefix(rest, "(?"):
			count++
		case atom == ")" && len(outer) > 0:
			current, outer = outer[len(outer)-1], outer[:len(outer)-1]
		}
		out.WriteString(atom)
		rest = rest[n:]
	}
	return out.String(), groups
}

// flagsLength measures the "(?ai)" or "(?a-i:" that starts a pattern, or returns 0.
func flagsLength(pattern string) int {
	letters, ok := strings.CutPrefix(pattern, "(?")
	rest := strings.TrimLeft(letters, "aimsux-")
	if !ok || rest == letters || strings.IndexAny(rest, ":)") != 0 {
		return 0
	}
	return len(pattern) - len(rest) + 1
}

// apply takes its own flags from such text, and returns what is left for the engine.
func (f *flags) apply(text string) string {
	on, off, _ := strings.Cut(text[len("(?"):len(text)-1], "-")
	f.ascii = strings.Contains(on, "a") || f.ascii && !strings.Contains(on, "u")
	f.verbose = strings.Contains(on, "x") || f.verbose && !strings.Contains(off, "x")
	ours := strings.NewReplacer("a", "", "u", "", "x", "")
	left := strings.TrimSuffix(ours.Replace(on+"-"+off), "-")
	if left == "" && strings.HasSuffix(text, ")") {
		return ""
	}
	return "(?" + left + text[len(text)-1:]
}

// asciiRanges returns what an escape such as \w means inside brackets under (?a), or "".
func asciiRanges(escape string) string {
	const last = "\U0010FFFF"
	switch escape {
	case `\w`:
		return "0-9A-Z_a-z"
	case `\W`:
		return `\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-` + last
	case `\d`:
		return "0-9"
	case `\D`:
		return `\x00-\x2f\x3a-` + last
	case `\s`:
		return `\t-\r `
	case `\S`:
		return `\x00-\x08\x0e-\x1f\x21-` + last
	}
	return ""
}

func asciiEscape(escape string) string {
	const word = "[0-9A-Z_a-z]"
	switch ranges := asciiRanges(escape); {
	case ranges != "":
		return "(?-i:[" + ranges + "])"
	case escape == `\b`:
		return "(?:(?<=" + word + ")(?!" + word + ")|(?<!" + word + ")(?=" + word + "))"
	case escape == `\B`:
		return "(?:(?<=" + word + ")(?=" + word + ")|(?<!" + word + ")(?!" + word + "))"
	}
	return escape
}

// translateClass rewrites a character class, in which .NET gives "[" a meaning.
func translateClass(class string, ascii bool) string {
	var out strings.Builder
	out.WriteByte('[')
	for rest := class[1:]; rest != ""; {
		n := 1
		if rest[0] == '\\' {
			n = min(2, len(rest))
		}
		item := rest[:n]
		switch {
		case item == "[":
			item = `\[`
		case item == `\_`:
			item = "_"
		case ascii && asciiRanges(item) != "":
			item = asciiRanges(item)
		}
		out.WriteString(item)
		rest = rest[n:]
	}
	return out.String()
}
