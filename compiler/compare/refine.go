package compare

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// spreadFactor is how many times as far as a value moves in a variant run it may move when transformed.
const spreadFactor = 2

// refinement decides whether a run of the transformed function does what the original's does.
type refinement struct {
	*interp.Machine
	after *program
	*subject
	variants []variant // further runs of the original, with the same course
	element  int       // where in the outermost array the last mismatch was, or -1
}

// variant is a run in which operations used their liberties.
type variant struct {
	*run
	isFree bool // what it changes may be anything, and not just something near
}

func (c *check) refinement(variants []variant) *refinement {
	return &refinement{Machine: c.before(plain).Machine, after: c.after, subject: c.subject, variants: variants}
}

// mismatch is the first thing that sets two runs apart.
type mismatch struct {
	fact    int    // it may be past the last of either run
	global  string // if set, the facts agree
	element int    // in an array, or -1
}

// mismatch returns nil if the transformed function may do what it does.
func (r *refinement) mismatch(was, now *run) *mismatch {
	if r.after.reference.options.CopiedResults && !now.isDefined() && slices.ContainsFunc(was.facts, fact.isUnreadableResult) {
		return nil // copying it is undefined
	}
	for i, f := range was.facts {
		r.element = -1
		if i >= len(now.facts) || !f.isAbout(now.facts[i]) || !r.allowsFact(i, f, now.facts[i]) {
			return &mismatch{fact: i, element: r.element}
		}
	}
	if len(now.facts) != len(was.facts) || !endAlike(was, now) {
		return &mismatch{fact: len(was.facts), element: -1}
	}
	for _, g := range slices.Concat(was.globals, now.globals) {
		if !r.allowsGlobal(&g, was, now) {
			return &mismatch{global: g.name, element: r.element}
		}
	}
	return nil
}

func endAlike(a, b *run) bool {
	if a.err == nil || b.err == nil {
		return a.err == b.err
	}
	return a.err.Kind == b.err.Kind
}

// isAbout reports whether two facts are about the same thing, whatever they say of it.
func (f fact) isAbout(other fact) bool {
	isCall := f.kind == called || f.kind == ranOp
	return f.kind == other.kind && f.index == other.index && f.t == other.t && (!isCall || f.text == other.text)
}

func (f fact) isUnreadableResult() bool { return f.kind == aliased && f.value.Poison }

// hasCourseOf reports whether two runs differ in nothing but values.
func (r *run) hasCourseOf(other *run) bool {
	return endAlike(r, other) && slices.EqualFunc(r.facts, other.facts, fact.isAbout)
}

func (r *refinement) allowsFact(i int, was, now fact) bool {
	switch {
	case was.kind == printed:
		return was.text == now.text || r.allowsText(i, was.text, now.text)
	case was.t == nil:
		return was.text == now.text || was.value.Poison || r.mayShare || r.hasOpenSizes || now.text == "" && r.after.reference.options.CopiedResults
	}
	var others []interp.Value
	for _, v := range r.variants {
		others = append(others, v.facts[i].value)
	}
	return r.allows(was.value, now.value, others, was.t)
}

func (r *refinement) allowsGlobal(g *global, was, now *run) bool {
	before, after := was.valueOf(g), now.valueOf(g)
	var others []interp.Value
	for _, v := range r.variants {
		others = append(others, v.valueOf(g))
	}
	r.element = -1
	if lengthOf(before) != lengthOf(after) || r.allows(before, after, others, flatTypeOf(g)) {
		return true // one whose size has changed is seen only through the functions that read it
	}
	declared := r.after.reference.original.has().variables[g.name]
	return !isExported(declared) && r.after.has().variables[g.name] == nil // nothing reads it any more
}

func flatTypeOf(g *global) ir.Type {
	if t, err := ir.Tensor(g.view.Sizes, g.view.Elem, nil); err == nil {
		return t
	}
	return ir.Must(ir.Tensor(g.view.Sizes, ir.I8, nil))
}

func lengthOf(v interp.Value) int {
	if array, ok := v.Ref.(*interp.Array); ok && !v.Poison {
		return array.Len()
	}
	return -1
}

// allows reports whether a value may take the place of another. The others are what the variants have there.
func (r *refinement) allows(was, now interp.Value, others []interp.Value, t ir.Type) bool {
	if was.Poison || slices.ContainsFunc(others, func(v interp.Value) bool { return v.Poison }) {
		return true
	}
	if custom, ok := t.(Type); ok {
		return !now.Poison && custom.SameValue(was, now)
	}
	if array, ok := was.Ref.(*interp.Array); ok {
		return r.allowsArray(array, now, others, t)
	}
	if now.Poison {
		return false
	}
	switch t := ir.StorageOf(t).(type) {
	case *ir.FloatType:
		return r.allowsFloat(was, now, others, t)
	case *ir.IntegerType, *ir.IndexType:
		return r.allowsInteger(was, now, others, r.Width(t))
	case *ir.OpaqueType:
		return was.Bits == now.Bits
	case *ir.FunctionType:
		return functionName(was) == functionName(now)
	}
	return true // an address may be any other
}

func functionName(v interp.Value) string {
	if function, ok := v.Ref.(*ir.Op); ok {
		return function.SymbolName()
	}
	return ""
}

func (r *refinement) allowsArray(was *interp.Array, now interp.Value, others []interp.Value, t ir.Type) bool {
	n := was.Len()
	other, isArray := now.Ref.(*interp.Array)
	switch {
	case now.Poison:
		if n == 0 && !ir.IsMemRef(t) {
			return true
		}
		if ir.IsMemRef(t) && n > 0 { // it has been freed
			return false
		}
	case !isArray:
		return false
	case isPointer(t), r.hasOpenSizes && ir.IsMemRef(t) && !ir.HasStaticShape(t): // how much lies behind it does not count
		n = min(n, other.Len())
	case other.Len() != n, (ir.IsTensor(t) || ir.IsMemRef(t)) && !slices.Equal(was.Shape, other.Shape):
		return false
	}
	isPacked := !now.Poison && was.ElemType() != nil && other.ElemType() != nil && isNumber(was.ElemType()) && r.Width(was.ElemType()) <= 64
	isDefined := isPacked && !other.HasPoison()
	elements := make([]interp.Value, len(others))
	for i := range n {
		if isDefined && was.Bits(i) == other.Bits(i) {
			continue
		}
		for j, v := range others {
			elements[j] = interp.Value{Poison: true}
			if lengthOf(v) == was.Len() {
				elements[j] = v.Elem(i)
			}
		}
		if !r.allows(was.At(i), now.Elem(i), elements, partType(t, i)) {
			r.element = i
			return false
		}
	}
	return true
}

// partType returns the type of element i of a value, as a run has noted it.
func partType(t ir.Type, i int) ir.Type {
	switch t := t.(type) {
	case *ir.ComplexType:
		return t.Elem
	case layout.Aggregate:
		return t.Field(i)
	case layout.Pointer:
		return ir.I8
	}
	return ir.ElemOrSelf(t)
}

func (r *refinement) allowsFloat(was, now interp.Value, others []interp.Value, t *ir.FloatType) bool {
	a, b := was.Float(t.Format), now.Float(t.Format)
	if a == b || a.IsNaN() && b.IsNaN() {
		return true
	}
	for i, v := range others {
		moved := v.Float(t.Format)
		if moved == a || moved.IsNaN() && a.IsNaN() {
			continue
		}
		if r.variants[i].isFree || isFloatWithinSpread(a, b, moved) {
			return true
		}
	}
	return false
}

// isFloatWithinSpread is isWithinSpread for floats of any format.
func isFloatWithinSpread(was, now, moved num.Float) bool {
	if isBeyondFloat64(was) { // their ratios fit a float64
		return isWithinSpread(1, num.FDiv.Eval(now, was).Float64(), num.FDiv.Eval(moved, was).Float64())
	}
	return isWithinSpread(was.Float64(), now.Float64(), moved.Float64())
}

// isWithinSpread reports whether now is about as near to was as moved is, which is not was itself.
func isWithinSpread(was, now, moved float64) bool {
	spread := math.Abs(moved - was)
	if math.IsNaN(spread) || math.IsInf(spread, 0) { // rounding alone decides whether it is finite
		return true
	}
	return math.Abs(now-was) <= spreadFactor*spread
}

func (r *refinement) allowsInteger(was, now interp.Value, others []interp.Value, width int) bool {
	a, b := was.Int(width), now.Int(width)
	if a == b {
		return true
	}
	for i, v := range others {
		moved := v.Int(width)
		if moved != a && (r.variants[i].isFree || isWithinSpread(0, float64(b.Sub(a).Int64()), float64(moved.Sub(a).Int64()))) {
			return true
		}
	}
	return false
}

// allowsText compares the output that is fact i word by word, so that a number in it may move.
func (r *refinement) allowsText(i int, was, now string) bool {
	if len(r.variants) == 0 {
		return false
	}
	before, after := splitNumbers(was), splitNumbers(now)
	if len(before) != len(after) {
		return false
	}
	for _, v := range r.variants {
		moved := splitNumbers(v.facts[i].text)
		for j := 0; j < len(before) && len(moved) == len(before); j++ {
			if moved[j] != before[j] && (v.isFree || isNearWord(before[j], after[j], moved[j])) {
				after[j] = before[j]
			}
		}
	}
	return slices.Equal(before, after)
}

// splitNumbers splits text into the words that could be numbers, and what lies between them. All
// white space counts alike, since it may pad a number.
func splitNumbers(text string) (parts []string) {
	isInWord := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("+-.", c) }
	for field := range strings.FieldsSeq(text) {
		for field != "" {
			end := strings.IndexFunc(field, func(c rune) bool { return !isInWord(c) })
			if end < 0 {
				end = len(field)
			}
			end = max(end, 1)
			parts, field = append(parts, field[:end]), field[end:]
		}
	}
	return parts
}

func isNearWord(was, now, moved string) bool {
	var numbers [3]float64
	for i, word := range []string{was, now, moved} {
		n, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return now == moved
		}
		numbers[i] = n
	}
	return isWithinSpread(numbers[0], numbers[1], numbers[2])
}
