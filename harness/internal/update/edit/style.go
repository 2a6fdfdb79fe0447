package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// A naming is what a test's patterns write for the names that the printer chose.
type naming int

const (
	variableNames naming = iota // %[[X:.*]]
	wildcardNames               // %{{.*}}
	literalNames                // %0
)

// A style is how the checks of a block are written, so that new ones can look the same.
type style struct {
	generated        bool     // by one of LLVM's scripts, which check whole functions line by line
	options          []string // of that script
	checksSignatures bool     // of functions, and not just their names
	anchored         bool     // patterns end in {{$}} where a longer line would match too

	names          naming
	spelled        map[string]bool // the names that patterns write out
	nameRegex      string
	blockVariables bool // the labels of LLVM IR are checked by variable, not by name
	sigilInside    bool // [[X:%.*]] rather than %[[X:.*]]
}

// defaultStyle is for checks that have no neighbours.
func defaultStyle(language language, generator *Generator) style {
	s := style{nameRegex: ".*", sigilInside: language != mlir, blockVariables: true, anchored: language <= mlir}
	if generator != nil {
		s.generated, s.options, s.anchored = true, generator.options, false
		s.checksSignatures = generator.version() > 1 || slices.Contains(s.options, "--function-signature")
		s.blockVariables = generator.version() >= 5
	}
	return s
}

// like returns the style, changed to agree with what some directives show of theirs.
func (s style) like(directives []*directive) style {
	if len(directives) == 0 {
		return s
	}
	s.spelled = map[string]bool{}
	anyEndsIn := func(suffix string) bool {
		return slices.ContainsFunc(directives, func(d *directive) bool { return strings.HasSuffix(d.pattern, suffix) })
	}
	s.anchored = anyEndsIn("{{$}}")
	if !s.generated {
		s.blockVariables = anyEndsIn("]]:")
	}
	definitions, wildcards, inside, plus := 0, 0, 0, 0
	for _, d := range directives {
		for i, a := range d.atoms {
			sigil := ""
			if i > 0 && len(d.atoms[i-1].text) == 1 && isSigil(d.atoms[i-1].text[0]) {
				sigil = d.atoms[i-1].text
			}
			switch {
			case a.kind == word && sigil != "":
				s.spelled[sigil+a.text] = true
			case sigil != "%" && !strings.HasPrefix(a.text, "%"):
			case a.kind == wildcard:
				wildcards++
			case a.kind == definition:
				definitions++
				inside += 1 - len(sigil)
				plus += strings.Count(a.text, ".+")
			}
		}
	}
	switch {
	case definitions > 0:
		s.names, s.sigilInside, s.nameRegex = variableNames, 2*inside > definitions || s.generated, ".*"
		if 2*plus > definitions {
			s.nameRegex = ".+"
		}
	case s.generated:
	case wildcards > 0:
		s.names = wildcardNames
	case len(s.spelled) > 0:
		s.names = literalNames
	}
	return s
}

// A typesetter lays out new directives like the old ones around them.
type typesetter struct {
	*document
	old       []*directive // in the order of their lines
	generated bool
	margins   bool // the blanks after the colon are part of the pattern
	// indents is set if patterns are indented as their lines of output are.
	indents bool
}

func newTypesetter(d *document, old []*directive, generated bool) *typesetter {
	t := &typesetter{document: d, old: old, generated: generated}
	votes := 0
	for i := 1; i < len(old); i++ {
		a, b := old[i-1], old[i]
		if a.matched != nil && b.matched != nil && a.matched.indent != b.matched.indent && a.kind != filecheck.Label {
			if b.patternColumn-a.patternColumn == b.matched.indent-a.matched.indent {
				votes++
			} else {
				votes--
			}
		}
	}
	t.indents = votes > 0 || generated
	return t
}

// model returns the old directive to copy the layout of: one of the same kind nearby, or else the anchor.
func (t *typesetter) model(anchor *directive, kind filecheck.Kind) *directive {
	const nearby = 6
	at := indexByLine(t.old, anchor.line)
	for distance := range nearby {
		for _, i := range []int{at + distance, at - distance} {
			if i >= 0 && i < len(t.old) && t.old[i].kind == kind && t.old[i].prefix == anchor.prefix && t.old[i].count == 1 {
				return t.old[i]
			}
		}
	}
	return anchor
}

// beside returns the line for a new check that goes next to an old directive.
func (t *typesetter) beside(anchor *directive, prefix string, c newCheck) string {
	model := t.model(anchor, c.kind)
	name, modelName := c.name(prefix), model.name(model.prefix)
	head := t.lines[model.line][:model.column]
	if strings.TrimSpace(head) != t.leader { // it follows code
		head = t.comment(model.line, "")
	}
	if t.generated {
		return head + t.asScript(name, c)
	}
	if leader := strings.TrimRight(head, " "); len(head)-len(leader) > 1 && t.alignsColons(model) {
		head = leader + spaces(len(head)-len(leader)+len(modelName)-len(name))
	}
	gap := model.patternColumn - model.column - len(modelName)
	if gap > 1 {
		gap = model.patternColumn - len(head) - len(name)
	}
	if t.indents && model.matched != nil && c.line != nil && c.kind != filecheck.Same {
		gap += c.line.indent - model.matched.indent
	}
	return head + t.join(name, gap, c)
}

// alignsColons reports whether a directive's name is padded on the left to end where a neighbour's does.
func (t *typesetter) alignsColons(d *directive) bool {
	colon := func(d *directive) int { return d.column + len(d.name(d.prefix)) }
	at := indexByLine(t.old, d.line)
	return slices.ContainsFunc(t.old[max(0, at-4):min(len(t.old), at+5)], func(other *directive) bool {
		return other.column != d.column && colon(other) == colon(d)
	})
}

// asScript lays a check out as LLVM's scripts do: the patterns of a body line up, with their indentation.
func (t *typesetter) asScript(name string, c newCheck) string {
	if c.kind == filecheck.Label || c.kind == filecheck.Same || c.line == nil || c.line.function == nil || c.line.isHeader() {
		return t.join(name, 1, c)
	}
	gap := 2 + c.line.indent
	if c.kind == filecheck.Plain {
		gap += len("-NEXT")
	}
	return t.join(name, gap, c)
}

func (t *typesetter) join(name string, gap int, c newCheck) string {
	if c.pattern == "" || t.margins {
		return name + c.pattern
	}
	return name + spaces(gap) + c.pattern
}

func spaces(count int) string { return strings.Repeat(" ", cmp.Or(max(count, 0), 1)) }
