package script

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/python"
)

// definitions are the substitutions that a test's DEFINE directives have made so far. They apply
// before the config's, the latest first.
type definitions struct {
	rules []rule
	index map[string]int // into rules, by name
}

// lastIn returns the index of the last rule before end whose name is in the line, or -1.
func (d *definitions) lastIn(line string, end int) int {
	last := -1
	for start := strings.Index(line, "%{"); start >= 0 && end > 0; start = strings.Index(line, "%{") {
		line = line[start:]
		stop := 1 + strings.IndexAny(line[1:], "%}")
		if i, ok := d.index[line[:stop+1]]; ok && i < end {
			last = max(last, i)
		}
		line = line[1:]
	}
	return last
}

// define applies a DEFINE or REDEFINE directive. It leaves the config's table alone, as tests share it.
func (x *Expansion) define(d Directive) error {
	name, value := d.definition()
	var existing []string // the patterns that contain the name, which no other name can
	at, isOwn := x.defined.index[name]
	if isOwn {
		existing = append(existing, name)
	}
	for i, r := range x.Table {
		if strings.Contains(r.pattern.String(), name) {
			existing, at = append(existing, r.pattern.String()), i
		}
	}
	var problem string
	defined := rule{pattern: python.NewRegexp(name), replacement: value}
	switch {
	case d.Keyword == Define && existing == nil:
		if x.defined.index == nil {
			x.defined.index = map[string]int{}
		}
		x.defined.index[name] = len(x.defined.rules)
		x.defined.rules = append(x.defined.rules, defined)
		return nil
	case d.Keyword == Define:
		problem = "Substitution whose pattern contains '%[1]s' is already defined before %[2]s"
	case existing == nil:
		problem = "No substitution for '%[1]s' is defined before %[2]s"
	case len(existing) > 1:
		problem = "Multiple substitutions whose patterns contain '%[1]s' are defined before %[2]s"
	case existing[0] != name:
		problem = "Existing substitution whose pattern contains '%[1]s' does not have the pattern " +
			"specified by %[2]s\nExpected pattern: %[1]s"
	case isOwn:
		x.defined.rules[at] = defined
		return nil
	default:
		x.Table = slices.Clone(x.Table)
		x.Table[at] = defined
		return nil
	}
	message := fmt.Sprintf(problem, name, fmt.Sprintf("'%s' directive %s", d.Keyword, d.lines()))
	return errors.New(strings.Join(slices.Insert(existing, 0, message), "\nExisting pattern: "))
}
