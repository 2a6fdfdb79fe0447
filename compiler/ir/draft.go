package ir

import (
	"fmt"
	"slices"
	"strings"
)

// A Draft collects the parts of any operation, by the names in its definition, and builds it only if
// it is valid. Its methods return the draft, so that calls chain, and [Draft.Build] reports the
// first mistake.
type Draft struct {
	builder *Builder
	def     *OpDef
	err     error

	operands   [][]*Value // for each slot
	listSizes  [][]int64  // for each slot of operands, how many values each call gave
	results    [][]Type   // for each slot; nil until one is given
	successors [][]*Block // for each slot
	bodies     [][]body   // for each slot
	attrs      []NamedAttr
}

// body is a region that a draft will fill.
type body struct {
	args []Type
	fill func(args []*Value)
}

// Draft starts an operation that will be checked as it is built.
func (b *Builder) Draft(def *OpDef) *Draft {
	def.Load()
	return &Draft{
		builder:    b,
		def:        def,
		operands:   make([][]*Value, len(def.Operands)),
		listSizes:  make([][]int64, len(def.Operands)),
		successors: make([][]*Block, len(def.Successors)),
		bodies:     make([][]body, len(def.Regions)),
	}
}

// Operand adds values to the named operand. For a list of lists, each call adds one list.
func (d *Draft) Operand(name string, values ...*Value) *Draft {
	i, ok := findSlot(d, "operand", name, d.def.Operands, func(s Slot) string { return s.Name })
	if slices.Contains(values, nil) {
		d.fail("operand '%s' is nil", name)
	} else if ok {
		d.operands[i] = append(d.operands[i], values...)
		d.listSizes[i] = append(d.listSizes[i], int64(len(values)))
	}
	return d
}

// Result adds types to the named result. If no result is given, all are inferred.
func (d *Draft) Result(name string, types ...Type) *Draft {
	if d.results == nil {
		d.results = make([][]Type, len(d.def.Results))
	}
	i, ok := findSlot(d, "result", name, d.def.Results, func(s Slot) string { return s.Name })
	if slices.Contains(types, nil) {
		d.fail("result '%s' is nil", name)
	} else if ok {
		d.results[i] = append(d.results[i], types...)
	}
	return d
}

// Attr sets an attribute that the operation declares.
func (d *Draft) Attr(name string, value Attr) *Draft {
	findSlot(d, "attribute", name, d.def.Attrs, func(s AttrSlot) string { return s.Name })
	return d.Extra(name, value)
}

// Extra sets an attribute that the operation need not declare.
func (d *Draft) Extra(name string, value Attr) *Draft {
	d.attrs = append(d.attrs, Named(name, value))
	return d
}

// Successor adds blocks to the named successor. The values for their arguments are operands.
func (d *Draft) Successor(name string, blocks ...*Block) *Draft {
	i, ok := findSlot(d, "successor", name, d.def.Successors, func(s SuccessorSlot) string { return s.Name })
	if slices.Contains(blocks, nil) {
		d.fail("successor '%s' is nil", name)
	} else if ok {
		d.successors[i] = append(d.successors[i], blocks...)
	}
	return d
}

// Region gives the named region a block with arguments of these types. Build calls fill with the
// builder inside that block, to add its operations and its terminator. A region that is not
// mentioned stays empty, and each call adds one to a list of regions.
func (d *Draft) Region(name string, args []Type, fill func(args []*Value)) *Draft {
	i, ok := findSlot(d, "region", name, d.def.Regions, func(s RegionSlot) string { return s.Name })
	if ok && len(d.bodies[i]) > 0 && !d.def.Regions[i].Variadic {
		d.fail("region '%s' is given twice", name)
	} else if ok {
		d.bodies[i] = append(d.bodies[i], body{args, fill})
	}
	return d
}

// findSlot returns the position of a slot, or else fails the draft with the names that there are.
func findSlot[S any](d *Draft, what, name string, slots []S, nameOf func(S) string) (int, bool) {
	var names []string
	for i, slot := range slots {
		if nameOf(slot) == name {
			return i, true
		}
		names = append(names, nameOf(slot))
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	d.fail("has no %s '%s'; it has %s", what, name, strings.Join(names, ", "))
	return 0, false
}

func (d *Draft) fail(format string, args ...any) {
	if d.err == nil {
		d.err = Errorf(d.builder.Loc, "'%s' op %s", d.def.Name, fmt.Sprintf(format, args...))
	}
}

// Build verifies the operation and inserts it. After an error, the IR is as it was. Dominance and
// references to symbols are left to [Verify], since they depend on what may be built later.
func (d *Draft) Build() (*Op, error) {
	for i, values := range d.operands {
		d.checkSlot("operand", d.def.Operands[i], TypesOf(values))
	}
	for i, types := range d.results {
		d.checkSlot("result", d.def.Results[i], types)
	}
	if d.err != nil {
		return nil, d.err
	}
	spec, bodies := d.spec()
	op, err := TryNewOp(d.def, d.builder.Loc, spec)
	if err != nil {
		op.DropReferences()
		d.fail("needs the types of its results, which cannot be inferred: %s", Diagnostics(err, op.Loc)[0].Message)
		return nil, d.err
	}
	if err := d.insert(op, bodies); err != nil {
		return nil, err
	}
	return op, nil
}

func (d *Draft) checkSlot(what string, slot Slot, types []Type) {
	if n := len(types); slot.Arity == Single && n != 1 || slot.Arity == ZeroOrOne && n > 1 {
		d.fail("%s '%s' takes one value, but got %d", what, slot.Name, n)
	}
	for _, t := range types {
		if !slot.Type.Match(t) {
			d.fail("%s '%s' must be %s, but got '%v'", what, slot.Name, slot.Type.Summary, t)
		}
	}
}

// spec returns the content of the operation, and a body for each of its regions.
func (d *Draft) spec() (spec Spec, bodies []body) {
	spec = Spec{Groups: d.operands, Successors: slices.Concat(d.successors...), Exact: d.results != nil}
	for i, slot := range d.def.Operands {
		if slot.Sizes != "" {
			spec.Attrs = append(spec.Attrs, Named(slot.Sizes, I32Array(d.listSizes[i])))
		}
	}
	var resultSizes []int64
	for _, types := range d.results {
		spec.Types = append(spec.Types, types...)
		resultSizes = append(resultSizes, int64(len(types)))
	}
	if d.results != nil && d.def.Traits&SizedResults != 0 {
		spec.Attrs = append(spec.Attrs, Named(ResultSizesAttr, I32Array(resultSizes)))
	}
	spec.Attrs = append(spec.Attrs, d.attrs...)
	for i, given := range d.bodies {
		if len(given) == 0 && !d.def.Regions[i].Variadic {
			given = []body{{}}
		}
		bodies = append(bodies, given...)
	}
	spec.Regions = make([]*Region, len(bodies))
	return spec, bodies
}

// insert places op, fills its regions and verifies it. The builder's listener hears only of success.
func (d *Draft) insert(op *Op, bodies []body) error {
	b := d.builder
	var inserted []*Op
	listener := b.Inserted
	b.Inserted = func(op *Op) { inserted = append(inserted, op) }
	b.Insert(op)
	for i, body := range bodies {
		if body.fill != nil {
			block := op.Region(i).AddBlock(body.args...)
			b.In(block, func() { body.fill(slices.Clone(block.Args())) })
		}
	}
	b.Inserted = listener
	v := verifier{strayUse: true}
	if err := v.tree(op); err != nil {
		op.DropReferences()
		op.Detach()
		return withoutOps(err, op.Loc)
	}
	if listener != nil {
		for _, op := range inserted {
			listener(op)
		}
	}
	return nil
}

// withoutOps returns the first diagnostic of err without its references to operations that are gone.
func withoutOps(err error, loc Loc) error {
	first := Diagnostics(err, loc)[0]
	if first.Quote != nil {
		first.Message += "'" + first.Quote.Name() + "'"
	}
	first.Op, first.Quote = nil, nil
	return first
}
