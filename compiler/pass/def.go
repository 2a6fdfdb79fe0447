package pass

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Def declares a pass. It may run on many operations at once, so it keeps no state of its own.
type Def struct {
	Name    string // the flag, and the name in a pipeline
	Title   string // what IR dumps and errors call it; "symbol-dce" defaults to "SymbolDcePass"
	Summary string
	On      string // the name of the operation that it runs on; or Any, or Functions
	Options []Option

	// IndexWidth, if set, returns the width that the pass lowers index to, or 0 for the module's own.
	IndexWidth func(Options) int
	// CopiesResults says that a function may afterwards return a copy of the memref that it returned.
	CopiesResults bool

	// Run transforms op, and changes nothing outside it. Its error is an *ir.Diagnostic, several
	// of them joined, or ErrFailed.
	Run func(r *Run, op *ir.Op) error
}

// The values of [Def.On] that name no operation.
const (
	Any       = ""           // every isolated operation
	Functions = "<function>" // those that implement ir.Function
)

// DisplayName returns the pass's Title, or the default for it.
func (d *Def) DisplayName() string {
	if d.Title != "" {
		return d.Title
	}
	var title strings.Builder
	for word := range strings.FieldsFuncSeq(d.Name, func(c rune) bool { return c == '-' }) {
		title.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return title.String() + "Pass"
}

// opName returns the one operation that the pass runs on, or "".
func (d *Def) opName() string {
	if d.On == Functions {
		return ""
	}
	return d.On
}

func (d *Def) runsOn(op *ir.OpDef) bool {
	if d.On == Functions {
		return slices.ContainsFunc(op.Impls, func(impl any) bool { _, ok := impl.(*ir.Function); return ok })
	}
	return d.On == Any || d.On == op.Name
}

// Registry is the passes that a pipeline's text may name.
type Registry []*Def

// Find returns the pass with that name, or nil.
func (r Registry) Find(name string) *Def {
	for _, def := range r {
		if def.Name == name {
			return def
		}
	}
	return nil
}

// Names returns the passes' names, sorted.
func (r Registry) Names() []string {
	names := make([]string, len(r))
	for i, def := range r {
		names[i] = def.Name
	}
	slices.Sort(names)
	return names
}
