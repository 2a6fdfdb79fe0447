// Package bufferize gives every tensor a buffer.
//
// Each function is analysed and then rewritten, callees first. The analysis goes once through the
// function in order. It keeps, for each set of tensors that may share memory, the reads that are still
// to come. An operation writes in place unless that would spoil one of them, and otherwise works on a
// copy. What an operation reads and writes, and what it becomes, is its [bufferization.Bufferizable].
package bufferize

import (
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/bufferization"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// The values of the options that choose layouts.
const (
	inferredLayout = "infer-layout-map"
	identityLayout = "identity-layout-map"
	dynamicLayout  = "fully-dynamic-layout-map"
)

const (
	defaultAlignment = 64
	oneOrder         = "Accepted; the analysis has one order, and any order gives the same values"
	onlyInMLIR       = "Refused: it shows the inside of MLIR's analysis"
)

// OneShot is --one-shot-bufferize.
var OneShot = &pass.Def{
	Name:    "one-shot-bufferize",
	Title:   "OneShotBufferizePass",
	Summary: "Replace tensors by memrefs, in place where that is safe",
	On:      "builtin.module",
	Options: []pass.Option{
		{Name: "allow-return-allocs-from-loops", Help: "Accepted; a loop may always yield a new buffer"},
		{Name: "allow-unknown-ops", Help: "Leave on tensors the operations that do not say how they bufferize"},
		{Name: "analysis-fuzzer-seed", Kind: pass.Uint, Help: oneOrder},
		{Name: "analysis-heuristic", Kind: pass.String, Help: oneOrder},
		{Name: "buffer-alignment", Kind: pass.Uint, Default: "64", Help: "The alignment of new buffers, or 0"},
		{Name: "bufferize-function-boundaries", Help: "Change the types of functions and calls too"},
		{Name: "check-parallel-regions", Default: "true", Help: "Accepted; parallel iterations never share a buffer that they write"},
		{Name: "copy-before-write", Help: "Write nothing in place"},
		{Name: "dialect-filter", Kind: pass.String, List: true, Help: "Bufferize only the operations of these dialects"},
		{Name: "dump-alias-sets", Help: onlyInMLIR},
		{Name: "function-boundary-type-conversion", Kind: pass.Enum, Help: "The layout of a function's memrefs",
			Choices: []string{inferredLayout, identityLayout, dynamicLayout}},
		{Name: "must-infer-memory-space", Help: "Refused: a buffer whose space nothing gives is in the default one"},
		{Name: "no-analysis-func-filter", Kind: pass.String, List: true, Help: "Write nothing in place in these functions"},
		{Name: "print-conflicts", Help: onlyInMLIR},
		{Name: "test-analysis-only", Help: onlyInMLIR},
		{Name: "unknown-type-conversion", Kind: pass.Enum, Help: "The layout of a tensor that is not bufferized",
			Choices: []string{dynamicLayout, identityLayout}},
		{Name: "use-encoding-for-memory-space", Help: "Put each buffer in the memory space that its tensor's encoding names"},
	},
	Run: runOneShot,
}

func runOneShot(r *pass.Run, root *ir.Op) error {
	for _, name := range []string{"dump-alias-sets", "must-infer-memory-space", "print-conflicts", "test-analysis-only"} {
		if r.Bool(name) {
			return ir.Errorf(root.Loc, "the option '%s' of --one-shot-bufferize is not supported", name)
		}
	}
	alignment := int64(r.Int("buffer-alignment"))
	if alignment&(alignment-1) != 0 {
		return ir.Errorf(root.Loc, "the buffer alignment must be a power of two, not %d", alignment)
	}
	_, err := run(r, root, options{
		alignment:       alignment,
		allowUnknown:    r.Bool("allow-unknown-ops"),
		boundaries:      r.Bool("bufferize-function-boundaries"),
		boundaryLayout:  r.String("function-boundary-type-conversion"),
		copyEverywhere:  r.Bool("copy-before-write"),
		copyIn:          r.Strings("no-analysis-func-filter"),
		dialects:        r.Strings("dialect-filter"),
		encodingIsSpace: r.Bool("use-encoding-for-memory-space"),
		unknownLayout:   r.String("unknown-type-conversion"),
	})
	return err
}

type options struct {
	alignment       int64
	allowUnknown    bool
	boundaries      bool
	boundaryLayout  string
	copyEverywhere  bool
	copyIn          []string // functions
	dialects        []string // empty for all
	encodingIsSpace bool
	unknownLayout   string

	// private keeps the buffers of tensors apart from any memory that the program or its caller can
	// name, so that they can be freed without asking. See [Privately].
	private bool
}

// Buffers says which memory stands for tensors, after [Privately].
type Buffers struct {
	New      map[*ir.Value]bool // the allocations, and the results of calls
	Returned map[*ir.Op][]bool  // for each function, which of its results
}

// Privately bufferizes a whole module for a compiler that will also free the buffers. Functions take
// and return row-major memrefs. A public one writes to an argument only if that is marked writable,
// and no tensor shares its buffer with a memref that the program might free or keep.
func Privately(r *pass.Run, module *ir.Op) (Buffers, error) {
	return run(r, module, options{alignment: defaultAlignment, boundaries: true, boundaryLayout: identityLayout, private: true})
}

// bufferizer is one run of the pass.
type bufferizer struct {
	options
	run       *pass.Run
	symbols   ir.Symbols
	functions map[*ir.Op]*function
	globals   map[constant]string
	suffixes  map[string]int // for each prefix of a global's name, the first suffix that may be free
	buffers   Buffers
}

func run(r *pass.Run, root *ir.Op, o options) (Buffers, error) {
	z := &bufferizer{
		options: o, run: r, functions: map[*ir.Op]*function{}, globals: map[constant]string{}, suffixes: map[string]int{},
		buffers: Buffers{map[*ir.Value]bool{}, map[*ir.Op][]bool{}},
	}
	if err := z.prepare(root); err != nil {
		return z.buffers, err
	}
	var isolated []*ir.Op
	for op := range root.All() {
		if op.Has(ir.Isolated) {
			isolated = append(isolated, op)
		}
		z.noteReferences(op)
	}
	for _, op := range isolated {
		if err := z.visit(z.functionOf(op)); err != nil {
			return z.buffers, err
		}
	}
	if z.boundaries {
		z.retypeFunctionValues(root)
	}
	return z.buffers, nil
}

// selects reports whether the options ask for op to be bufferized.
func (z *bufferizer) selects(op *ir.Op) bool {
	if op.Def.Dialect() == fn.Dialect && !z.boundaries {
		return false
	}
	return len(z.dialects) == 0 || slices.Contains(z.dialects, op.DialectName())
}

// model returns how op bufferizes, or nil.
func (z *bufferizer) model(op *ir.Op) *bufferization.Bufferizable {
	if !z.selects(op) {
		return nil
	}
	if own := ir.As[*bufferization.Bufferizable](op); own != nil {
		return own
	}
	return z.standardModel(op)
}

// newBuilder returns a builder with no insertion point.
func (z *bufferizer) newBuilder() *bufferization.Builder {
	b := &bufferization.Builder{Builder: new(ir.Builder), Alignment: z.alignment, SpaceOf: z.spaceOf}
	if z.private {
		b.Allocated = func(buffer *ir.Value) { z.buffers.New[buffer] = true }
	}
	return b
}

func (z *bufferizer) spaceOf(tensor ir.Type) ir.Attr {
	if t, ok := tensor.(*ir.TensorType); ok && z.encodingIsSpace {
		return t.Encoding
	}
	return nil
}

// bufferType returns the memref for a tensor type, with the identity layout or else with any.
func (z *bufferizer) bufferType(tensor ir.Type, layout string) ir.Type {
	if layout == identityLayout {
		return bufferization.WithLayout(tensor, nil, z.spaceOf(tensor))
	}
	return bufferization.WithLayout(tensor, bufferization.AnyLayout(tensor), z.spaceOf(tensor))
}

// checkType returns why a type that is a tensor can have no buffer, or nil.
func (z *bufferizer) checkType(op *ir.Op, t ir.Type) error {
	if !ir.IsTensor(t) {
		return nil
	}
	if _, err := ir.UnrankedMemRef(ir.ElemOrSelf(t), z.spaceOf(t)); err != nil {
		return op.Errorf("cannot be bufferized: '%v' has no memref type: %v", t, err)
	}
	return nil
}

// constant names the global that holds a value.
type constant struct {
	module *ir.Op
	value  ir.Attr
}

// global returns the name of the global that holds a tensor constant, and makes it on first use.
func (z *bufferizer) global(op *ir.Op, t ir.Type) string {
	key := constant{op.ParentWith(ir.SymbolTable), op.ConstantAttr()}
	if name, ok := z.globals[key]; ok {
		return name
	}
	prefix := "__constant_" + new(ir.Writer).ShapeOf(ir.ShapeOf(t), ir.ElemOrSelf(t)).String()
	name := prefix
	for z.symbols.In(key.module, name) != nil {
		name = prefix + "_" + strconv.Itoa(z.suffixes[prefix])
		z.suffixes[prefix]++
	}
	b := &ir.Builder{Loc: op.Loc}
	b.SetStart(key.module.Body())
	global := b.Create(memref.Global, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(name)), ir.Named(ir.VisibilityAttr, ir.Str("private")),
		ir.Named("type", ir.TypeOf(t)), ir.Named("initial_value", key.value), ir.Named("constant", ir.Unit),
	}})
	if z.alignment != 0 {
		global.SetAttr("alignment", ir.IntOf(ir.I64, z.alignment))
	}
	z.symbols.Add(global)
	z.globals[key] = name
	return name
}
