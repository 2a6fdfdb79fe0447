package ir

import (
	"slices"
	"strings"
	"sync/atomic"
)

// OpDef declares an operation: what it has, how it is written and what it means.
//
// A hook that names its own definition is an initialization cycle in Go. Set such hooks, which
// folds and patterns usually are, in the dialect's load function.
type OpDef struct {
	Name string

	// Lazy, if set, gives every other field when the dialect loads, so that a definition that a
	// function makes costs nothing at start-up. For a whole table, see [Dialect.Define].
	Lazy func(name string) *OpDef

	Operands   []Slot
	Results    []Slot
	Attrs      []AttrSlot
	Regions    []RegionSlot
	Successors []SuccessorSlot
	Traits     Trait

	// Rules relate types. They are verified, and they give the types that a format or a builder
	// leaves out. Infer does the same for result types that follow from more than one thing; it may
	// see an operation that is not verified yet.
	Rules []TypeRule
	Infer func(op *Op) ([]Type, error)

	Parents    []string // if set, the names of the operations that may hold it directly
	Terminator string   // if set, what ends each region; a format implies it when it has no operands

	// Format is an MLIR declarative assembly format. Syntax has the code for its custom
	// directives, or for a wholly irregular syntax. With neither, only the generic form exists.
	Format         string
	Syntax         OpSyntax
	DefaultDialect string                    // whose prefix operations directly inside may leave out
	NameValue      func(v *Value) string     // names a result, or a region's argument; "" numbers it
	Verify         func(op *Op) error        // runs after the declared checks, before the regions'
	VerifyRegions  func(op *Op) error        // runs after the regions are verified
	VerifySymbols  func(*Op, *Symbols) error // checks the symbols that it refers to

	// Effects lists memory effects beyond those of the slots. Speculate decides for each operation
	// what the Speculatable trait would say for all.
	Effects   func(op *Op) []Effect
	Speculate func(op *Op) bool

	// Fold simplifies an operation with one result and creates no other. known has each operand's
	// constant, or nil. It returns a constant, an existing value, the operation's own result after a
	// change in place, or the zero Mixed. FoldAll is for other numbers of results: it returns a
	// replacement for each, or none and true after a change in place.
	Fold    func(op *Op, known []Attr) Mixed
	FoldAll func(op *Op, known []Attr) ([]Mixed, bool)
	Eval    Meaning

	// Impls holds the interfaces that it implements, such as *RegionFlow; see [As].
	Impls []any

	loaded          atomic.Bool
	hasForeignImpls atomic.Bool           // some other dialect has given it an interface, so As asks the registry
	memos           atomic.Pointer[[]any] // see DefMemo
	dialect         *Dialect
	attrOrder       []int     // the indexes of Attrs, sorted by name
	attrHints       [64]uint8 // by nameHash, the index in Attrs to try first
	required        []int     // those of attrOrder that an operation must have
	defaults        []Attr    // of each of Attrs
	initialProps    []Attr    // what a new operation starts with
	minRegions      int
	resultPlan      resultPlan
	rules           []resolvedRule
}

// fieldsBeforeLazyOnes counts Name and Lazy, which come first in an OpDef.
const fieldsBeforeLazyOnes = 2

// Meaning is what an operation computes. Package interp makes them and runs them.
type Meaning interface {
	// Constants evaluates the operation on constant operands. It returns nil if it cannot, or if
	// the behaviour is undefined.
	Constants(op *Op, operands []Attr) []Attr
}

// OpSyntax is the code that reads and writes an operation. Package syntax makes it and runs it.
type OpSyntax interface{ IsOpSyntax() }

// Trait is a set of properties that an operation has by definition.
type Trait uint64

// The traits.
const (
	NoEffects            Trait = 1 << iota // it does not touch memory
	Speculatable                           // running it needlessly is harmless
	RecursiveEffects                       // its effects include those of the operations inside
	RecursiveSpeculate                     // it is speculatable if those inside are
	Commutative                            // folding moves its constant operands last
	Idempotent                             // f(f(x)) = f(x), or f(x, x) = x
	Involution                             // f(f(x)) = x
	ConstantLike                           // it gives its "value" attribute, or what Fold returns
	Elementwise                            // it maps over vectors and tensors
	SameTypes                              // all operands and results have one type
	SameOperandTypes                       // all operands have one type
	SameShapes                             // all operands and results have one shape
	SameOperandShapes                      // all operands have one shape
	SameElemTypes                          // all operands and results have one element type
	SameOperandElemTypes                   // all operands have one element type
	SizedOperands                          // OperandSizesAttr says how many operands each slot has
	SizedResults                           // ResultSizesAttr does so for results
	Terminator                             // it ends a block
	ReturnLike                             // its operands go to the parent operation
	Isolated                               // its regions use no value from outside
	SingleBlock                            // each region has at most one block
	NoTerminator                           // its blocks need no terminator
	NoRegionArgs                           // its regions take no arguments
	GraphRegions                           // its regions have no order of execution
	Loop                                   // each of its regions may run many times
	Symbol                                 // it defines the symbol in its "sym_name"
	OptionalSymbol                         // it is a symbol if it has that attribute
	SymbolTable                            // symbols are looked up in its region
	AffineScope                            // the values directly inside are affine symbols
	AllocaScope                            // stack memory made inside it ends with it
	Unregistered                           // nothing is known about it

	Pure            = NoEffects | Speculatable
	RecursivelyPure = RecursiveEffects | RecursiveSpeculate
)

// Arity says how many values a slot holds.
type Arity uint8

// The arities.
const (
	Single Arity = iota
	ZeroOrOne
	Variadic
)

// Slot declares one named operand or result, or a group of them.
type Slot struct {
	Name   string
	Type   *Constraint
	Arity  Arity
	Effect EffectKind // what the operation does to the memory that the value refers to
	Sizes  string     // for a list of lists, the attribute that has each list's length
}

// One declares a slot with exactly one value.
func One(name string, t *Constraint) Slot { return Slot{Name: name, Type: t} }

// Slots declares a single value for each name, all of one constraint.
func Slots(c *Constraint, names ...string) []Slot {
	slots := make([]Slot, len(names))
	for i, name := range names {
		slots[i] = One(name, c)
	}
	return slots
}

// Maybe declares a slot with at most one value.
func Maybe(name string, t *Constraint) Slot { return Slot{Name: name, Type: t, Arity: ZeroOrOne} }

// Many declares a slot with any number of values.
func Many(name string, t *Constraint) Slot { return Slot{Name: name, Type: t, Arity: Variadic} }

// Lists declares a slot with lists of values, whose lengths are in the attribute sizes.
func Lists(name string, t *Constraint, sizes string) Slot {
	return Slot{Name: name, Type: t, Arity: Variadic, Sizes: sizes}
}

// With returns the slot with a memory effect.
func (s Slot) With(effect EffectKind) Slot {
	s.Effect = effect
	return s
}

func slotIndex(slots []Slot, name string) int {
	for i := range slots {
		if slots[i].Name == name {
			return i
		}
	}
	return -1
}

// AttrSlot declares an attribute. With a Default, one that is not Optional is filled in when the
// operation is made, and so shows in the generic form.
type AttrSlot struct {
	Name     string
	Kind     *AttrKind
	Optional bool
	Default  func() Attr
}

// Required declares an attribute that must be present.
func Required(name string, kind *AttrKind) AttrSlot { return AttrSlot{Name: name, Kind: kind} }

// Optional declares an attribute that may be absent.
func Optional(name string, kind *AttrKind) AttrSlot {
	return AttrSlot{Name: name, Kind: kind, Optional: true}
}

// Defaulted declares an attribute that is filled in if it is left out.
func Defaulted(name string, kind *AttrKind, value func() Attr) AttrSlot {
	return AttrSlot{Name: name, Kind: kind, Default: value}
}

// RegionSlot declares a region, or as the last slot any number of them.
type RegionSlot struct {
	Name     string
	Blocks   BlockCount
	Variadic bool
}

// BlockCount constrains how many blocks a region has.
type BlockCount uint8

// The constraints on a region.
const (
	AnyBlocks BlockCount = iota
	OneBlock
	AtMostOneBlock
	AtLeastOneBlock
)

// SuccessorSlot declares a successor, or as the last slot any number of them.
type SuccessorSlot struct {
	Name     string
	Operands string // the operand slot that feeds the block's arguments
	Variadic bool
}

// NameAll returns a NameValue hook that gives every result the same name.
func NameAll(name string) func(*Value) string {
	return func(v *Value) string {
		if v.IsArg() {
			return ""
		}
		return name
	}
}

// NameBySlot is a NameValue hook that names each result after its slot. It is for an operation with
// single results and no regions.
func NameBySlot(v *Value) string { return v.op.Def.Results[v.Index()].Name }

// UnregisteredDef returns a definition for an operation that no known dialect declares. Dialect
// is the known dialect that its name suggests, or nil.
func UnregisteredDef(name string, dialect *Dialect) *OpDef {
	def := &OpDef{Name: name, Traits: Unregistered, dialect: dialect}
	def.loaded.Store(true)
	return def
}

// Dialect returns the dialect of the operation; nil if it is unregistered and so is its dialect.
func (d *OpDef) Dialect() *Dialect {
	return d.Load().dialect
}

// Declares reports whether the operation declares an attribute with that name.
func (d *OpDef) Declares(attr string) bool { return d.Load().AttrIndex(attr) >= 0 }

// AttrIndex returns the position in Attrs of the attribute with that name, or -1.
func (d *OpDef) AttrIndex(name string) int {
	if i := int(d.attrHints[nameHash(name)]); i < len(d.Attrs) && d.Attrs[i].Name == name {
		return i
	}
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

func nameHash(name string) int {
	if name == "" {
		return 0
	}
	return (7*len(name) + 3*int(name[0]) + int(name[len(name)-1])) % len(OpDef{}.attrHints)
}

// DefaultAt returns the default of Attrs[i], or nil.
func (d *OpDef) DefaultAt(i int) Attr { return d.defaults[i] }

// DefMemo returns the definition's one T, and calls derive to work it out if there is none yet.
func DefMemo[T any](d *OpDef, derive func(*OpDef) *T) *T {
	for {
		var memos []any
		old := d.memos.Load()
		if old != nil {
			memos = *old
		}
		if memo := find[*T](memos); memo != nil {
			return memo
		}
		d.memos.CompareAndSwap(old, new(append(slices.Clip(memos), derive(d))))
	}
}

// manyAttrs is how many attributes an operation may declare before it stops keeping room for all.
const manyAttrs = 32

// prepare works out what every later use of the definition needs.
func (d *OpDef) prepare() {
	d.addSizesAttr(SizedOperands, OperandSizesAttr, len(d.Operands))
	d.addSizesAttr(SizedResults, ResultSizesAttr, len(d.Results))
	d.defaults, d.initialProps = make([]Attr, len(d.Attrs)), make([]Attr, len(d.Attrs))
	for i, a := range d.Attrs {
		d.attrOrder = append(d.attrOrder, i)
		if a.Default != nil {
			d.defaults[i] = a.Default()
			if !a.Optional {
				d.initialProps[i] = d.defaults[i]
			}
		}
	}
	if len(d.Attrs) > manyAttrs && d.Format == "" {
		for n := len(d.Attrs); n > 0 && d.Attrs[n-1].Optional; n-- {
			d.initialProps = d.initialProps[:n-1]
		}
	}
	slices.SortFunc(d.attrOrder, func(a, b int) int { return strings.Compare(d.Attrs[a].Name, d.Attrs[b].Name) })
	for i, a := range slices.Backward(d.Attrs) {
		d.attrHints[nameHash(a.Name)] = uint8(i)
	}
	for _, i := range d.attrOrder {
		if !d.Attrs[i].Optional && d.Attrs[i].Default == nil {
			d.required = append(d.required, i)
		}
	}
	for _, r := range d.Regions {
		if !r.Variadic {
			d.minRegions++
		}
	}
	if d.Terminator != "" {
		d.Traits |= SingleBlock
	}
	d.resolveRules()
}

func (d *OpDef) addSizesAttr(trait Trait, name string, slots int) {
	if d.Traits&trait != 0 {
		zeros := func() Attr { return I32Array(make([]int64, slots)) }
		d.Attrs = append(slices.Clip(d.Attrs), Defaulted(name, I32ArrayKind, zeros))
	}
}
