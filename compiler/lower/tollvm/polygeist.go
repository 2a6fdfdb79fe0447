package tollvm

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/convert"
	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/dialect/math"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/polygeist"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/lower/expandmemref"
	"github.com/mlirtest/mlirtest/compiler/lower/fromaffine"
	"github.com/mlirtest/mlirtest/compiler/lower/tocf"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Polygeist is --convert-polygeist-to-llvm.
var Polygeist = &pass.Def{
	Name:    "convert-polygeist-to-llvm",
	Title:   "ConvertPolygeistToLLVMPass",
	Summary: "Lower affine, scf, cf, arith, math, memref, func and polygeist to the llvm dialect",
	On:      "builtin.module",
	Options: []pass.Option{
		{Name: "data-layout", Kind: pass.String, Help: "The LLVM data layout to give the module"},
		{Name: "emit-c-wrappers", Help: "Give each function a wrapper that takes descriptors by pointer"},
		indexWidthOption,
		{Name: "use-bare-ptr-memref-call-conv", Help: "Pass each descriptor of a static shape as one pointer"},
		{Name: "use-c-style-memref", Default: "true", Help: "Lower a memref to a pointer to a C array rather than to a descriptor"},
	},
	IndexWidth: chosenIndexWidth,
	Run:        runPolygeist,
}

func runPolygeist(r *pass.Run, module *ir.Op) error {
	o := indexOptions(r)
	o.cStyle, o.barePointers = r.Bool("use-c-style-memref"), r.Bool("use-bare-ptr-memref-call-conv")
	o.wrapAll, o.prepared = r.Bool("emit-c-wrappers"), true
	if o.cStyle && o.barePointers {
		return ir.Errorf(module.Loc, "use-bare-ptr-memref-call-conv needs use-c-style-memref=0")
	}
	if given := r.String("data-layout"); given != "" {
		module.SetAttr(layout.StringAttr, ir.Str(given))
	}
	memory := cArrayPatterns()
	if !o.cStyle {
		memory = descriptorPatterns()
		if err := expandViews(r, module); err != nil {
			return err
		}
	}
	if err := flatten(r, module); err != nil {
		return err
	}
	direct := directLowerings()
	return lower(r, module, o, func(op *ir.Op) convert.Legality {
		if direct[op.DialectName()] != nil || o.cStyle && readsDynamicSize(op) {
			return convert.Illegal
		}
		return leaveLLVM(op)
	}, arithPatterns(), accessPatterns(), memory, cfPatterns(), funcPatterns(), polygeistPatterns(), cMathPatterns(),
		mathPatterns(), indexPatterns(), ubPatterns(), vectorPatterns())
}

// readsDynamicSize reports whether op needs a size that a C array would forget. Such an operation may
// not be left for another pass.
func readsDynamicSize(op *ir.Op) bool {
	if name := op.DialectName(); name != "linalg" && name != "bufferization" && name != "vector" {
		return false
	}
	return slices.ContainsFunc(op.OperandTypes(), func(t ir.Type) bool { return ir.IsMemRef(t) && !ir.HasStaticShape(t) })
}

// expandViews rewrites the views that descriptors have no pattern for, if there are any.
func expandViews(r *pass.Run, module *ir.Op) error {
	for op := range module.All() {
		if op.Is(memref.SubView) || op.Is(memref.ExpandShape) || op.Is(memref.CollapseShape) {
			return expandmemref.StridedMetadata.Run(r, module)
		}
	}
	return nil
}

// flatten lowers the affine and scf dialects and the scopes among them, which changes no type.
func flatten(r *pass.Run, module *ir.Op) error {
	c := convert.Conversion{Legality: func(op *ir.Op) convert.Legality {
		if name := op.DialectName(); (name == "affine" || name == "scf" || op.Is(memref.AllocaScope)) && !op.Has(ir.Terminator) {
			return convert.Illegal
		}
		return convert.Legal
	}}
	c.Add(memref.AllocaScope, func(op *ir.Op, r *convert.Rewriter) error { return inlineScope(op, r, cf.NewBr) })
	c.Add(scf.For, lowerForWithBreak)
	fromaffine.AddPatterns(&c)
	tocf.AddPatterns(&c)
	tocf.KeepStackBounded(module)
	return c.Apply(r.Context, module)
}

var polygeistPatterns = sync.OnceValue(func() patterns {
	return patterns{
		polygeist.SubIndex:        typed(buildSubIndex),
		polygeist.PointerToMemRef: typed(buildPointerToMemRef),
		polygeist.Undef:           renamedBits(llvm.Undef),
		polygeist.TypeSize:        lowerMeasure(func(size, _ int64) int64 { return size }),
		polygeist.TypeAlign:       lowerMeasure(func(_, align int64) int64 { return align }),
		polygeist.MemRefToPointer: typed(func(l *lowering, op *ir.Op, t ir.Type) *ir.Value {
			return l.cast(llvm.AddrSpaceCast, l.start(l.r.In[0], memref.TypeOf(op.Operand(0))), t)
		}),
	}
})

// cMathPatterns has the math that C has, and that MLIR leaves to other passes.
var cMathPatterns = sync.OnceValue(func() patterns {
	table := classPatterns()
	for _, def := range []*ir.OpDef{math.Acosh, math.Asinh, math.Atanh, math.Cbrt, math.Erf, math.Erfc, math.ExpM1, math.Log1p} {
		table[def] = lowerToLibm
	}
	return table
})

// lowerToLibm calls the C function that has the operation's name.
func lowerToLibm(l *lowering, op *ir.Op) error {
	name := strings.TrimPrefix(op.Name(), "math.")
	switch op.Type() {
	case ir.F32:
		name += "f"
	case ir.F64:
	default:
		if inline := mathPatterns()[op.Def]; inline != nil {
			return inline(l, op)
		}
		return errors.New("C has it only for float and double")
	}
	result, err := l.callRuntime(op, name, op.Type(), l.r.In...)
	if err != nil {
		return err
	}
	return l.replace(op, result)
}

func lowerMeasure(pick func(size, align int64) int64) pattern {
	return func(l *lowering, op *ir.Op) error {
		t := l.convert(op.TypeAttr("source"))
		if t == nil {
			return noForm(op.TypeAttr("source"))
		}
		return l.replace(op, l.integer(l.indexType, pick(l.layout.Measure(t))))
	}
}

func buildSubIndex(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	source, index := l.r.In[0], l.r.In[1]
	from, to := memref.TypeOf(op.Operand(0)), memref.TypeOf(op.Result(0))
	dropped := from.Rank() - to.Rank()
	if l.cStyle {
		if dropped > 0 && to.Rank() > 0 {
			return l.gep(source, l.rowType(from), index.Mixed(), ir.KnownIndex(0))
		}
		return l.gep(source, l.rowType(from), index.Mixed())
	}
	allocated, aligned := l.pointers(source, from)
	aligned = l.gep(aligned, l.convert(from.Elem()), l.New(llvm.Mul, index, l.extract(source, stridesField, 0)).Mixed())
	sizes, strides := make([]*ir.Value, to.Rank()), make([]*ir.Value, to.Rank())
	for i, n := range to.Shape() {
		sizes[i] = l.staticOr(n, source, sizesField, int64(i+dropped))
		strides[i] = l.extract(source, stridesField, int64(i+dropped))
	}
	if to.Rank() > 0 && to.Shape()[0] == ir.Dynamic {
		rows := l.New(llvm.Sub, l.extract(source, sizesField, 0), index)
		bytes := l.New(llvm.Mul, l.New(llvm.Mul, rows, l.extract(source, stridesField, 0)), l.index(l.elemBytes(from)))
		rowBytes := l.New(llvm.Mul, strides[0], l.index(l.elemBytes(to)))
		atLeast := func(v *ir.Value, n int64) *ir.Value { return l.New(llvm.Intrinsic("smax"), v, l.index(n)) }
		rowBytes = l.New(llvm.Freeze, rowBytes) // the source may be undefined, and a divisor may not
		sizes[0] = l.New(llvm.SDiv, atLeast(bytes, 0), atLeast(rowBytes, 1))
		if dropped == 0 {
			for _, size := range sizes[1:] { // bytes cannot count empty rows
				sizes[0] = l.New(llvm.Select, l.compare(num.EQ, size, l.index(0)), atLeast(rows, 0), sizes[0])
			}
		}
	}
	return l.describe(to, allocated, aligned, sizes, strides)
}

func buildPointerToMemRef(l *lowering, op *ir.Op, _ ir.Type) *ir.Value {
	t := memref.TypeOf(op.Result(0))
	address := l.inSpace(l.r.In[0], l.space(t))
	if l.cStyle {
		return address
	}
	var sizes, strides []*ir.Value
	for i, stride := range ir.RowMajorStrides(t.Shape()) {
		size := t.Shape()[i]
		if size == ir.Dynamic {
			size = polygeist.Reach(ir.BitWidth(l.indexType)) / max(stride*l.elemBytes(t), 1)
		}
		sizes, strides = append(sizes, l.index(size)), append(strides, l.index(stride))
	}
	return l.describe(t, address, address, sizes, strides)
}
