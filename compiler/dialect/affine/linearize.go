package affine

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/affinemap"
	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Linearize gives the number that has the indexes as its digits, in a basis with a size for each.
// With "disjoint" it promises that each index is below its size.
var Linearize = &ir.OpDef{
	Name:     linearizeName,
	Operands: []ir.Slot{ir.Many("multi_index", ir.OnlyIndex), ir.Many(dynamicBasis, ir.OnlyIndex)},
	Results:  []ir.Slot{ir.One("linear_index", ir.OnlyIndex)},
	Attrs:    []ir.AttrSlot{ir.Required(staticBasis, ir.I64ArrayKind), disjointSlot},
	Traits:   ir.Pure | ir.SizedOperands,
	Format:   "`` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]` `by` " + basisFormat + "type($linear_index)",
	Syntax:   basisSyntax,
	Verify:   verifyLinearize,
	Fold:     foldLinearize,
	Eval:     interp.Do(runLinearize),
}

// Delinearize gives the digits of a number in a basis. It undoes [Linearize].
var Delinearize = &ir.OpDef{
	Name:      delinearizeName,
	Operands:  []ir.Slot{ir.One("linear_index", ir.OnlyIndex), ir.Many(dynamicBasis, ir.OnlyIndex)},
	Results:   []ir.Slot{ir.Many("multi_index", ir.OnlyIndex)},
	Attrs:     []ir.AttrSlot{ir.Required(staticBasis, ir.I64ArrayKind)},
	Traits:    ir.NoEffects,
	Speculate: dividesSafely,
	Impls:     []any{&analysis.Partial{Valid: func(op *ir.Op) bool { return analysis.NeverPoison(op.Group(dynamicBasis)...) }}},
	Format:    "$linear_index `into` " + basisFormat + "type($multi_index)",
	Syntax:    basisSyntax,
	Verify:    verifyDelinearize,
	FoldAll:   foldDelinearize,
	Eval:      interp.Do(runDelinearize),
}

const (
	dynamicBasis = "dynamic_basis"
	staticBasis  = "static_basis"
	basisFormat  = "custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` "
)

var basisSyntax = syntax.Directives(shaped.IndexListIn("Basis", syntax.Parens), &syntax.Directive{
	Name: "Disjoint",
	Parse: func(p *syntax.OpParser, _ []string) {
		if p.Accept("disjoint") {
			p.SetAttr("disjoint", ir.Unit)
		}
	},
	Print: func(p *syntax.Printer, op *ir.Op, _ []string) {
		if IsDisjoint(op) {
			p.Str(" disjoint")
		}
	},
})

// disjointSlot is a unit attribute whose absence the generic form writes as false.
var disjointSlot = ir.Defaulted("disjoint",
	&ir.AttrKind{Summary: "unit attribute", Is: func(a ir.Attr) bool { return ir.UnitKind.Is(a) || ir.BoolKind.Is(a) }},
	func() ir.Attr { return ir.Bool(false) })

// IsDisjoint reports whether an affine.linearize_index promises that each index is below its size.
func IsDisjoint(op *ir.Op) bool { return op.Attr("disjoint") != ir.Attr(ir.Bool(false)) }

func numDigits(op *ir.Op) int {
	if op.Name() == delinearizeName {
		return op.NumResults()
	}
	_, n := op.Span(0)
	return n
}

// BasisOf returns a size for each digit of a linearize or delinearize. The first, which is only a
// bound, is the zero Mixed if the operation leaves it out.
func BasisOf(op *ir.Op) []ir.Mixed {
	basis := shaped.List(op, dynamicBasis, staticBasis)
	return append(make([]ir.Mixed, numDigits(op)-len(basis)), basis...)
}

// innerSizes returns the sizes of all digits but the first.
func innerSizes(basis []int64, digits int) []int64 { return basis[len(basis)-max(digits-1, 0):] }

// dividesSafely reports whether the sizes that a delinearize divides by are known to be positive.
func dividesSafely(op *ir.Op) bool {
	basis := BasisOf(op)
	shaped.FoldList(basis, 1)
	return len(basis) == 0 || validSizes(shaped.Static(basis[1:]))
}

// splitBasis undoes BasisOf.
func splitBasis(basis []ir.Mixed) (ir.NamedAttr, []*ir.Value) {
	if len(basis) > 0 && !basis[0].Ok() {
		basis = basis[1:]
	}
	static, dynamic := shaped.Split(basis)
	return ir.Named(staticBasis, ir.I64Array(static)), dynamic
}

// newLinearize builds an affine.linearize_index, with a basis as [BasisOf] gives it.
func newLinearize(b *ir.Builder, digits []*ir.Value, basis []ir.Mixed, disjoint bool) *ir.Value {
	static, dynamic := splitBasis(basis)
	attrs := []ir.NamedAttr{static}
	if disjoint {
		attrs = append(attrs, ir.Named("disjoint", ir.Unit))
	}
	return b.Create(Linearize, ir.Spec{Groups: [][]*ir.Value{digits, dynamic}, Attrs: attrs}).Result(0)
}

// newDelinearize builds an affine.delinearize_index, with a basis as [BasisOf] gives it.
func newDelinearize(b *ir.Builder, whole *ir.Value, basis []ir.Mixed) []*ir.Value {
	static, dynamic := splitBasis(basis)
	return b.Create(Delinearize, ir.Spec{
		Operands: append([]*ir.Value{whole}, dynamic...),
		Types:    slices.Repeat([]ir.Type{ir.Index}, len(basis)),
		Attrs:    []ir.NamedAttr{static},
		Exact:    true,
	}).Results()
}

func verifyBasis(op *ir.Op, wrongLength string) error {
	basis := op.Ints(staticBasis)
	if extra := numDigits(op) - len(basis); extra != 0 && extra != 1 {
		return op.Errorf("%s", wrongLength)
	}
	if _, values := op.GroupSpan(dynamicBasis); values != ir.NumDynamic(basis) {
		return op.Errorf("mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) " +
			"-- this can only happen due to an incorrect fold/rewrite")
	}
	return nil
}

func verifyLinearize(op *ir.Op) error {
	return verifyBasis(op, "should be passed a basis element for each index except possibly the first")
}

func verifyDelinearize(op *ir.Op) error {
	if err := verifyBasis(op, "should return an index for each basis element and up to one extra index"); err != nil {
		return err
	}
	if slices.ContainsFunc(op.Ints(staticBasis), func(size int64) bool { return size <= 0 && size != ir.Dynamic }) {
		return op.Errorf("no basis element may be statically non-positive")
	}
	return nil
}

// linearize joins digits, given the sizes of all but the first.
func linearize(digits, sizes []int64) (whole int64) {
	for i, digit := range digits {
		if i > 0 {
			whole *= sizes[i-1]
		}
		whole += digit
	}
	return whole
}

// delinearize splits a number into digits, given the positive sizes of all but the first.
func delinearize(whole int64, sizes []int64) []int64 {
	digits := make([]int64, len(sizes)+1)
	for i, size := range slices.Backward(sizes) {
		digits[i+1], whole = ir.Must(affinemap.KindMod.Eval(whole, size)), ir.Must(affinemap.KindFloorDiv.Eval(whole, size))
	}
	digits[0] = whole
	return digits
}

// foldBasis makes the constants of at least lowest in a basis static, and reports whether there was one.
func foldBasis(op *ir.Op, lowest int64) bool {
	if _, n := op.GroupSpan(dynamicBasis); n == 0 {
		return false
	}
	basis := BasisOf(op)
	if !shaped.FoldList(basis, lowest) {
		return false
	}
	static, dynamic := splitBasis(basis)
	op.SetAttr(staticBasis, static.Value)
	op.SetGroup(dynamicBasis, dynamic...)
	return true
}

// knownInts returns the constant operands, if all are integers.
func knownInts(known []ir.Attr) (numbers []int64, ok bool) {
	for _, a := range known {
		n, ok := ir.IntValue(a)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, n)
	}
	return numbers, true
}

func foldLinearize(op *ir.Op, known []ir.Attr) ir.Mixed {
	if foldBasis(op, shaped.AnyIndex) {
		return op.Result(0).Mixed()
	}
	n := numDigits(op)
	if n == 1 {
		return op.Operand(0).Mixed()
	}
	if digits, ok := knownInts(known); ok && len(digits) == n {
		return ir.KnownIndex(linearize(digits, innerSizes(op.Ints(staticBasis), n)))
	}
	return ir.Mixed{}
}

func foldDelinearize(op *ir.Op, known []ir.Attr) ([]ir.Mixed, bool) {
	if foldBasis(op, 1) {
		return nil, true
	}
	n := op.NumResults()
	if n == 1 {
		return []ir.Mixed{op.Operand(0).Mixed()}, true
	}
	if whole, ok := knownInts(known); ok && len(whole) == 1 && n > 0 {
		return shaped.Indexes(delinearize(whole[0], innerSizes(op.Ints(staticBasis), n))...), true
	}
	return nil, false
}

// withinBasis reports whether each digit that has a size is below it, and not negative.
func withinBasis(digits, basis []int64) bool {
	for i, digit := range digits[len(digits)-len(basis):] {
		if digit < 0 || digit >= basis[i] {
			return false
		}
	}
	return true
}

func runLinearize(x interp.Step) {
	if passPoison(x) {
		return
	}
	digits, basis := x.Ints("multi_index"), shaped.ReadList(x, x.Op.Ints(staticBasis), dynamicBasis)
	sizes := innerSizes(basis, len(digits))
	outOfRange := IsDisjoint(x.Op) && !withinBasis(digits, basis) || overflows(x, digits, sizes)
	if x.Reading() == interp.Strict && !validSizes(basis) { // a lowering multiplies the sizes first
		outOfRange = true
	}
	if outOfRange && x.Reading() != interp.Lenient || slices.ContainsFunc(sizes, func(size int64) bool { return size < 0 }) {
		poisonResults(x)
		return
	}
	x.OutInt(0, linearize(digits, sizes))
}

// validSizes reports whether the sizes are positive, and their product fits an index.
func validSizes(sizes []int64) bool {
	return !slices.ContainsFunc(sizes, func(size int64) bool { return size <= 0 }) && shaped.Product(sizes) != ir.Dynamic
}

// overflows reports whether a digit times its stride, or the sum of those from the first on, does.
func overflows(x interp.Step, digits, sizes []int64) bool {
	var sum int64
	for i, digit := range digits {
		term := shaped.Mul(digit, shaped.Product(sizes[i:]))
		sum = shaped.Add(sum, term)
		if sum == ir.Dynamic || x.WrapIndex(term) != term || x.WrapIndex(sum) != sum {
			return true
		}
	}
	return false
}

func runDelinearize(x interp.Step) {
	n, basis := x.Op.NumResults(), shaped.ReadList(x, x.Op.Ints(staticBasis), dynamicBasis)
	sizes := innerSizes(basis, n)
	if product := shaped.Product(sizes); !validSizes(sizes) || x.WrapIndex(product) != product {
		x.Undefined("the sizes %v are not positive, or their product overflows", sizes)
	}
	if n == 0 || passPoison(x) {
		return
	}
	digits := delinearize(x.Int(0), sizes)
	if x.Reading() == interp.Strict && !withinBasis(digits, basis) {
		poisonResults(x)
		return
	}
	for i, digit := range digits {
		x.OutInt(i, digit)
	}
}
