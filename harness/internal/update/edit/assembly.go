package edit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// announcedFunction returns the function that a line of assembly says is coming, or "".
func announcedFunction(text string) string {
	if _, name, ok := strings.Cut(text, "-- Begin function "); ok {
		return strings.Trim(name, `" `)
	}
	directive, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	name, kind, _ := strings.Cut(rest, ",")
	switch {
	case directive == ".type" && strings.HasSuffix(kind, "function"):
	case directive == ".def" && strings.HasSuffix(name, ";") && !strings.HasPrefix(name, "@"):
	case directive == ".ent" || directive == ".thumb_func":
	default:
		return ""
	}
	return strings.Trim(name, `"; `)
}

// startsFunction reports whether a line is the header of an announced function. Mach-O puts an
// underscore before the name, and PTX has a signature in the place of a label.
func startsFunction(text, name string) bool {
	label, _, isLabel := strings.Cut(text, ":")
	label = strings.Trim(label, `"`)
	isPTX := strings.Contains(text, ".func ") || strings.Contains(text, ".entry ")
	return isLabel && (label == name || label == "_"+name) || isPTX && strings.Contains(text, " "+name+"(")
}

func endsFunction(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	return strings.Contains(first, "func_end") || strings.Contains(text, "-- End function") ||
		slices.Contains([]string{".cfi_endproc", ".seh_endproc", ".size", ".end"}, first)
}

func (o *output) readAssembly(lines []line) {
	var current *function
	announced := ""
	for i := range lines {
		l := &lines[i]
		l.indent = min(l.indent, 2) // a comment on a line of its own is printed far to the right
		if name := announcedFunction(l.text); name != "" && "_"+announced != name {
			current, announced = nil, name
		} else if announced != "" && startsFunction(l.text, announced) {
			current = o.startFunction(l, announced)
			announced = ""
			if label, _, isLabel := strings.Cut(l.text, ":"); isLabel {
				l.code = label + ":"
			}
		} else if endsFunction(l.text) {
			current = nil
		}
		current.add(l)
		l.skip = current == nil || l.isBlank()
		if current != nil && strings.Contains(l.text, "%bb.0:") { // what comes before is not code
			for _, before := range current.lines[1:max(1, len(current.lines)-1)] {
				before.skip = true
			}
		}
	}
}

// A scrub is a part of x86 assembly that LLVM's tests leave unchecked, since it changes too easily.
type scrub struct {
	find   *regexp.Regexp // its one group is what to replace
	regex  string
	unless string // the option of LLVM's script that turns it off
}

var x86Scrubs = sync.OnceValue(func() []scrub {
	return []scrub{
		{regexp.MustCompile(`^ ?[a-z]\w* ([^#]+ #+) (?:[xyz]mm\d+|mem)(?: \{[^=]*\})? = `), ".*#+", "--no_x86_scrub_mem_shuffle"},
		{regexp.MustCompile(`(-?\d+)\(%[er][sb]p\).*(?:Spill|Reload)$`), "[-0-9]+", ""},
		{regexp.MustCompile(`(\d+)\(%[er]sp\)`), "[0-9]+", "--no_x86_scrub_sp"},
		{regexp.MustCompile(`(\.?LCPI\d+_\d+)\(%`), `\.?LCPI[0-9]+_[0-9]+`, ""},
	}
})

// scrubbed returns the first part of a line of assembly to leave unchecked, and what stands for it.
func scrubbed(l *line, options []string) (start, end int, regex string) {
	for _, s := range x86Scrubs() {
		if at := s.find.FindStringSubmatchIndex(l.code); at != nil && !slices.Contains(options, s.unless) {
			return l.start + at[2], l.start + at[3], s.regex
		}
	}
	return 0, 0, ""
}
