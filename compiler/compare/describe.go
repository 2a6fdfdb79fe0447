package compare

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// How many elements of an array, and how many bytes of output, a message shows.
const (
	maxShown  = 32
	maxQuoted = 400
)

func (c *check) describe(in *input, was, now *run, m *mismatch) *Difference {
	r := c.before(plain)
	return &Difference{r.showInputs(c.subject, in), r.behaviour(was, now, m), r.behaviour(now, was, m)}
}

func (r *runner) showInputs(s *subject, in *input) string {
	r.start(in, mostSteps)
	var shown []string
	_ = r.Protect(func() { // it has made them before
		for i, v := range r.makeArguments(s) {
			view := r.arguments[i].view
			first := slices.IndexFunc(r.arguments, func(a argument) bool { return a.view == view })
			if view != nil && first < i {
				shown = append(shown, fmt.Sprintf("argument #%d again", first))
			} else {
				shown = append(shown, r.show(r.snapshot(v, s.inputs[i]), s.inputs[i])+showLayout(view, s.inputs[i]))
			}
		}
	})
	return strings.Join(shown, ", ")
}

// showLayout returns the strides and the offset of a memref, if its type leaves them open.
func showLayout(view *interp.MemRef, t ir.Type) string {
	memRef, ok := t.(*ir.MemRefType)
	if !ok || memRef.Layout == nil {
		return ""
	}
	if strides, offset, ok := memRef.Strides(); !ok || offset != ir.Dynamic && ir.NumDynamic(strides) == 0 {
		return ""
	}
	return fmt.Sprintf(" as %v", ir.Strided(view.Strides, view.Offset))
}

// behaviour completes "it ...", with what sets a run apart from the other.
func (r *runner) behaviour(own, other *run, m *mismatch) string {
	if own.err != nil && (own.err.Kind != interp.Aborted || m.fact >= len(own.facts)) {
		text := "stops: " + own.err.Message
		if file, line, col, ok := own.err.Loc.Position(); ok {
			text += fmt.Sprintf(" (at %s:%d:%d)", file, line, col)
		}
		return text
	}
	var results []string
	for i, f := range own.facts {
		if f.kind == returned && i == m.fact && m.global == "" {
			results = append(results, r.show(f.value, f.t)+r.showElement(f.value, f.t, m.element))
		} else if f.kind == returned {
			results = append(results, r.show(f.value, f.t))
		}
	}
	text := strings.TrimSpace("returns " + strings.Join(results, ", "))
	if own.err != nil {
		text = "stops"
	}
	if other.err != nil && own.callAt(m.fact) == nil || other.err != nil && other.err.Kind != interp.Aborted {
		return text
	}
	return text + r.detail(own, other, m)
}

// detail returns the part of a run's behaviour that the mismatch is in, unless that is a result.
func (r *runner) detail(own, other *run, m *mismatch) string {
	for _, g := range slices.Concat(own.globals, other.globals) {
		if g.name == m.global {
			v, t := own.valueOf(&g), flatTypeOf(&g)
			return fmt.Sprintf(", and leaves %s%s in @%s", r.show(v, t), r.showElement(v, t, m.element), g.name)
		}
	}
	kindAt := func(r *run) factKind {
		if m.fact >= len(r.facts) {
			return returned
		}
		return r.facts[m.fact].kind
	}
	switch {
	case kindAt(own) == printed && kindAt(other) == printed:
		return ", and prints " + quoteDifference(own.facts[m.fact].text, other.facts[m.fact].text)
	case kindAt(own) == printed:
		return ", and prints " + quoteDifference(own.facts[m.fact].text, "")
	case own.callAt(m.fact) != nil:
		return r.showCall(own, m)
	case kindAt(other) == printed:
		return `, and prints ""`
	case other.callAt(m.fact) != nil:
		return fmt.Sprintf(", and makes %d external calls", countCalls(own.facts))
	case kindAt(own) == returned:
		return ""
	}
	switch f := own.facts[m.fact]; {
	case f.kind == aliased && f.text == "":
		return fmt.Sprintf(", and result #%d has memory of its own", f.index)
	case f.kind == aliased:
		return fmt.Sprintf(", and result #%d is %s", f.index, f.text)
	case f.value.Poison:
		return fmt.Sprintf(", and frees argument #%d", f.index)
	case f.kind == leftNear:
		return fmt.Sprintf(", and leaves %s%s in the buffer around argument #%d", r.show(f.value, f.t), r.showElement(f.value, f.t, m.element), f.index)
	default:
		return fmt.Sprintf(", and leaves %s%s in argument #%d", r.show(f.value, f.t), r.showElement(f.value, f.t, m.element), f.index)
	}
}

func countCalls(facts []fact) (n int) {
	for _, f := range facts {
		if f.kind == called || f.kind == ranOp {
			n++
		}
	}
	return n
}

func (r *runner) showCall(own *run, m *mismatch) string {
	start := m.fact
	for own.facts[start].kind == passed {
		start--
	}
	var args []string
	for i := start + 1; i < len(own.facts) && own.facts[i].kind == passed; i++ {
		f := own.facts[i]
		args = append(args, r.show(f.value, f.t))
		if i == m.fact {
			args[len(args)-1] += r.showElement(f.value, f.t, m.element)
		}
	}
	return fmt.Sprintf(", and its external call #%d is %s(%s)", countCalls(own.facts[:start]), own.facts[start].text, strings.Join(args, ", "))
}

// quoteDifference quotes some output, from near where it first differs from another if it is long.
func quoteDifference(text, other string) string {
	same := 0
	for same < min(len(text), len(other)) && text[same] == other[same] {
		same++
	}
	if same < maxQuoted {
		return fmt.Sprintf("%.*q", maxQuoted, text)
	}
	start := max(strings.LastIndexByte(text[:same], '\n')+1, same-maxQuoted/2)
	return fmt.Sprintf("%.*q in line %d", maxQuoted, text[start:], strings.Count(text[:start], "\n")+1)
}

// showElement names an element of an array that is too long to show whole.
func (r *runner) showElement(v interp.Value, t ir.Type, i int) string {
	if lengthOf(v) <= maxShown || i < 0 || i >= lengthOf(v) {
		return ""
	}
	shape := v.Ref.(*interp.Array).Shape
	position := make([]string, len(shape))
	for dim, rest := len(shape)-1, int64(i); dim >= 0; dim-- {
		position[dim] = fmt.Sprint(rest % shape[dim])
		rest /= shape[dim]
	}
	return fmt.Sprintf(" with %s at [%s]", r.show(v.Elem(i), partType(t, i)), strings.Join(position, ", "))
}

// show returns a value exactly and for people. A memref must have been read into an array.
func (r *runner) show(v interp.Value, t ir.Type) string {
	if v.Poison {
		return "poison"
	}
	if custom, ok := t.(Type); ok {
		return custom.ShowValue(v)
	}
	switch ref := v.Ref.(type) {
	case *ir.Op:
		return calleeName(ref.SymbolName())
	case *interp.Array:
		return r.showArray(ref, t)
	}
	switch t = ir.StorageOf(t); {
	case ir.IsFloat(t):
		return showFloat(v.Float(ir.FloatFormat(t)))
	case t == ir.Type(ir.I1):
		return fmt.Sprint(v.Bits != 0)
	case isPointer(t) || ir.IsMemRef(t):
		return "an address"
	}
	return v.Int(r.Width(t)).Text(!ir.IsUnsignedInt(t))
}

func showFloat(x num.Float) string {
	sign := ""
	if x.IsNegative() {
		sign = "-"
	}
	switch {
	case x.IsNaN():
		return sign + "nan"
	case x.IsInf():
		return sign + "inf"
	case x.Format().Width() > 64:
		return x.String()
	}
	text := strconv.FormatFloat(x.Float64(), 'g', -1, max(x.Format().Width(), 32))
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func isSplat(array *interp.Array) bool {
	for i := range array.Len() {
		if array.At(i) != array.At(0) {
			return false
		}
	}
	return true
}

func (r *runner) showArray(array *interp.Array, t ir.Type) string {
	element := func(i int) string { return r.show(array.At(i), partType(t, i)) }
	if array.Len() > 0 && array.Len() <= maxShown {
		return execute.Bracketed(array.Shape, element)
	}
	shown := execute.Bracketed([]int64{int64(min(array.Len(), maxShown))}, element)
	if array.Len() > maxShown && isSplat(array) {
		shown = fmt.Sprintf("[%s, %d times]", element(0), array.Len())
	} else if array.Len() > maxShown {
		shown += fmt.Sprintf(" and %d more", array.Len()-maxShown)
	}
	if len(array.Shape) > 1 {
		shown += " of shape " + strings.ReplaceAll(strings.Trim(fmt.Sprint(array.Shape), "[]"), " ", "x")
	}
	return shown
}
