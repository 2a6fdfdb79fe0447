package ir

import "unsafe"

// Operations are most of a compilation's memory, and the collector's work grows with it. So a
// common one is a single allocation with its parts side by side, and it shares its definition's
// initial attributes until one of them changes.

func (op *Op) uses() []Use      { return unsafe.Slice(op.firstUse, op.numUses) }
func (op *Op) results() []Value { return unsafe.Slice(op.firstResult, op.numResults) }

// Props returns the declared attributes, one for each of Def.Attrs and nil where absent. With dozens
// of them and no Format, it may leave out absent ones at the end. Do not change the slice.
func (op *Op) Props() []Attr { return unsafe.Slice(op.firstProp, op.numProps) }

// allocOp returns an operation with empty operands, untyped results and def's initial attributes.
func allocOp(def *OpDef, loc Loc, operands, results int) (op *Op) {
	oneProp := len(def.initialProps) == 1 && len(def.required) == 1
	if results == 1 {
		op = allocWithResults[[1]Value](operands, oneProp)
		op.numResults, op.firstResult.op = 1, op
	} else {
		op = allocWithResults[[0]Value](operands, oneProp)
		op.newResults(results)
	}
	op.Def = def
	op.Loc = loc
	if !oneProp {
		op.setProps(def.initialProps)
	}
	return op
}

func allocWithResults[Results any](operands int, oneProp bool) *Op {
	switch operands {
	case 1:
		return allocWithUses[Results, [1]Use](1, oneProp)
	case 2:
		return allocWithUses[Results, [2]Use](2, oneProp)
	case 3:
		return allocWithUses[Results, [3]Use](3, oneProp)
	}
	op := allocWithUses[Results, [0]Use](0, oneProp)
	op.newUses(operands)
	return op
}

func allocWithUses[Results, Uses any](operands int, oneProp bool) *Op {
	if oneProp {
		return allocTogether[Results, Uses, [1]Attr](operands, 1)
	}
	return allocTogether[Results, Uses, [0]Attr](operands, 0)
}

func allocTogether[Results, Uses, Props any](operands, props int) *Op {
	all := new(struct {
		results Results
		uses    Uses
		props   Props
		Op      // last, so that a pointer to an empty array stays inside
	})
	all.firstResult = (*Value)(unsafe.Pointer(&all.results))
	all.setUses(unsafe.Slice((*Use)(unsafe.Pointer(&all.uses)), operands))
	all.setProps(unsafe.Slice((*Attr)(unsafe.Pointer(&all.props)), props))
	return &all.Op
}

// newUses gives the operation n empty operands in place of those it has, and returns them.
func (op *Op) newUses(n int) []Use {
	op.setUses(make([]Use, n))
	return op.uses()
}

func (op *Op) setUses(uses []Use) {
	op.firstUse, op.numUses = unsafe.SliceData(uses), uint32(len(uses))
	for i := range uses {
		uses[i].owner = op
	}
}

// newResults gives the operation n untyped results in place of those it has.
func (op *Op) newResults(n int) {
	results := make([]Value, n)
	op.firstResult, op.numResults = unsafe.SliceData(results), uint32(n)
	for i := range results {
		results[i].op, results[i].index = op, int32(i)
	}
}

func (op *Op) setProps(props []Attr) {
	op.firstProp, op.numProps = unsafe.SliceData(props), uint32(len(props))
}

func (op *Op) sharesProps() bool { return op.firstProp == unsafe.SliceData(op.Def.initialProps) }

func (op *Op) prop(i int) Attr {
	if props := op.Props(); i < len(props) {
		return props[i]
	}
	return nil
}

func (op *Op) setProp(i int, value Attr) {
	if op.prop(i) == value {
		return
	}
	if old := op.Props(); i >= len(old) || op.sharesProps() {
		op.setProps(make([]Attr, max(len(old), i+1)))
		copy(op.Props(), old)
	}
	op.Props()[i] = value
}

// setDef makes the operation a def, with that definition's initial attributes.
func (op *Op) setDef(def *OpDef) {
	props := def.initialProps
	if own := op.Props(); len(own) >= len(props) && !op.sharesProps() {
		props = append(own[:0], props...)
	}
	op.Def = def
	op.setProps(props)
}
