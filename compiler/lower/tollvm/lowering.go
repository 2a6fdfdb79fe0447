package tollvm

import (
	"errors"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// pattern converts one operation, as a [convert.Func] does.
type pattern func(l *lowering, op *ir.Op) error

// patterns has the pattern for each operation of a dialect.
type patterns map[*ir.OpDef]pattern

// options are the choices that the passes offer.
type options struct {
	indexWidth       int  // 0 takes it from the module
	barePointers     bool // a memref crosses a call as its aligned pointer alone
	cStyle           bool // a memref is a bare pointer everywhere
	wrapAll          bool // every function gets a wrapper for C
	alignedAlloc     bool
	genericFunctions bool // allocate through _mlir_memref_to_llvm_alloc and its kin
	prepared         bool // the pass has changed the IR already
	keepLog1p        bool

	reassociate     bool // a reduction of floats may take its terms in any order
	wideLaneNumbers bool // a mask is made by comparing indexes rather than 32-bit integers
	vectorAlignment bool // a vector in a memref of scalars is aligned as a vector
	contractByDots  bool // each element of a contraction is a reduction of its own
}

// lowering is one run of a pass.
type lowering struct {
	emitter
	options
	r      *convert.Rewriter
	run    *pass.Run
	root   *ir.Op
	tables []patterns

	unusual      map[*ir.Op]map[string]*ir.Op // for each symbol table, what unusualCallee looks for
	cells        map[*ir.Op]*ir.Block         // for an operation that reuses the memory of an unranked descriptor, where that is allocated
	greatestRank int64                        // of the memrefs that are cast to unranked ones
	disjoint     map[*ir.Op]bool              // the copies whose source and target cannot overlap
	nextString   map[string]int               // for each prefix of a string's name, the first suffix that may be free
}

// lower converts the operations within root that the tables have patterns for.
func lower(run *pass.Run, root *ir.Op, o options, legality func(*ir.Op) convert.Legality, tables ...patterns) error {
	types, err := newTypes(run, root, o)
	if err != nil {
		return err
	}
	l := &lowering{emitter: emitter{types: types}, options: o, run: run, root: root, tables: tables}
	l.unusual, l.nextString = map[*ir.Op]map[string]*ir.Op{}, map[string]int{}
	l.cells, l.disjoint = map[*ir.Op]*ir.Block{}, map[*ir.Op]bool{}
	if err := l.survey(); err != nil {
		return err
	}
	if l.planCells() {
		o.prepared = true
	}
	pinned := pins{}
	apply := func(op *ir.Op, r *convert.Rewriter) error {
		if pinned.has(op) {
			return errors.New("an affine map uses it, so --lower-affine must come first")
		}
		l.r, l.Builder = r, r.Builder
		return l.find(op.Def)(l, op)
	}
	conversion := convert.Conversion{
		Legality: legality,
		Types:    convert.Types{Convert: types.convert, Materialize: types.materialize},
		Find: func(def *ir.OpDef) convert.Func {
			if l.find(def) == nil {
				return nil
			}
			return apply
		},
	}
	if o.prepared {
		return conversion.Apply(run.Context, root)
	}
	return conversion.Run(run, root)
}

// survey looks at what is hard to see once some of the IR has been converted.
func (l *lowering) survey() error {
	lowersFunctions := l.find(fn.Func) != nil
	if !lowersFunctions && l.find(memref.Copy) == nil {
		return nil
	}
	checked := map[*ir.Op]bool{}
	for op := range l.root.All() {
		switch op.Def {
		case memref.Copy:
			l.disjoint[op] = !memref.MayOverlap(op.Operand(0), op.Operand(1))
		case llvm.LandingPad, llvm.Resume, llvm.BlockTag:
			function := op.ParentWith(ir.Symbol)
			if lowersFunctions && function.Is(fn.Func) && !checked[function] {
				checked[function] = true
				if err := llvm.VerifyBody(function); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (l *lowering) find(def *ir.OpDef) pattern {
	if def == copyDescriptor {
		return lowerCopyDescriptor
	}
	for _, table := range l.tables {
		if p := table[def]; p != nil {
			return p
		}
	}
	return nil
}

// leaveLowered is the usual legality: anything but the llvm dialect and casts is folded or converted
// where that is possible.
func leaveLowered(op *ir.Op) convert.Legality {
	if op.Is(ir.UnrealizedCast) {
		return convert.Legal
	}
	return leaveLLVM(op)
}

// leaveLLVM also lets the casts of earlier passes fold.
func leaveLLVM(op *ir.Op) convert.Legality {
	if op.Def.Dialect() == llvm.Dialect {
		return convert.Legal
	}
	return convert.Optional
}

// replace ends a pattern with the values that stand for op's results.
func (l *lowering) replace(op *ir.Op, with ...*ir.Value) error {
	l.r.Replace(op, with...)
	return nil
}

// resultType returns the converted type of op's first result.
func (l *lowering) resultType(op *ir.Op) (ir.Type, error) {
	if t := l.convert(op.Type()); t != nil {
		return t, nil
	}
	return nil, noForm(op.Type())
}

// typed is a pattern that builds the one result of an operation, given its converted type.
func typed(build func(l *lowering, op *ir.Op, t ir.Type) *ir.Value) pattern {
	return func(l *lowering, op *ir.Op) error {
		t, err := l.resultType(op)
		if err != nil {
			return err
		}
		if v := build(l, op, t); v != nil {
			return l.replace(op, v)
		}
		return convert.ErrDeclined
	}
}

// forward is the pattern of an operation that gives its first operand under another type.
var forward = typed(func(l *lowering, _ *ir.Op, t ir.Type) *ir.Value {
	if l.r.In[0].Type() != t {
		return nil
	}
	return l.r.In[0]
})

// blockBefore adds a block just before another.
func blockBefore(b *ir.Builder, next *ir.Block, args ...ir.Type) *ir.Block {
	block := ir.NewBlock()
	for _, t := range args {
		block.AddArg(t, b.Loc)
	}
	next.Region().Insert(block, next)
	return block
}

// splitAt moves op and what follows it to a new block, which it returns, and goes on building at the
// end of the old one.
func splitAt(b *ir.Builder, op *ir.Op) *ir.Block {
	head := op.Block()
	rest := head.SplitBefore(op)
	b.SetEnd(head)
	return rest
}
