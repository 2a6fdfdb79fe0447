package dealloc

import (
	"cmp"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/analysis"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// group is a set of memref values that may be views of one buffer.
type group struct {
	joined *group // the set that it has become part of

	managed bool   // some value in it is a new buffer
	pinned  bool   // its memory may be reached other than through its values, so it lives to its block's end
	view    *ir.Op // a memref.view in it, whose address is not that of its buffer
	lastUse *ir.Op // so far
}

// groups has the group of each memref value of a function.
type groups map[*ir.Value]*group

func (all groups) of(v *ir.Value) *group {
	g := all[v]
	if g == nil {
		g = new(group)
		all[v] = g
	}
	for g.joined != nil {
		if g.joined.joined != nil {
			g.joined = g.joined.joined
		}
		g = g.joined
	}
	return g
}

func isMemRef(v *ir.Value) bool { return ir.IsMemRef(v.Type()) }

// manages reports whether v may be a view of a buffer that must be freed.
func (all groups) manages(v *ir.Value) bool { return isMemRef(v) && all.of(v).managed }

// join makes one group of the memrefs among the values.
func (all groups) join(values ...*ir.Value) {
	var first *group
	for _, v := range values {
		if !isMemRef(v) {
			continue
		}
		if first == nil {
			first = all.of(v)
		}
		if g := all.of(v); g != first {
			first.managed, first.pinned = first.managed || g.managed, first.pinned || g.pinned
			first.view = cmp.Or(first.view, g.view)
			g.joined = first
		}
	}
}

// add records how an operation relates memrefs.
func (all groups) add(op *ir.Op, scope Scope) {
	for i := range op.NumSuccessors() {
		if op.IsBranch() {
			for j, v := range op.SuccessorOperands(i) {
				all.join(v, op.Successor(i).Arg(j))
			}
		}
	}
	if passes := junctionsOf(op); passes != nil {
		for _, j := range passes {
			for i := range j.width {
				all.join(j.valuesAt(op, i)...)
			}
		}
		return
	}
	operands := op.Operands()
	for i, v := range operands {
		if isMemRef(v) && exposes(op, i) {
			all.of(v).pinned = true
		}
	}
	for _, result := range op.Results() {
		switch {
		case !isMemRef(result):
		case scope.Owns(result):
			all.of(result).managed = true
		default:
			all.join(append(operands, result)...)
			if op.Is(memref.View) {
				all.of(result).view = op
			}
		}
	}
}

// exposes reports whether op may make the memory of an operand reachable by other means.
func exposes(op *ir.Op, operand int) bool {
	isOpaque := func(t ir.Type) bool {
		return !ir.IsMemRef(t) && !ir.IsIntOrIndexOrFloat(t) && !ir.IsVector(t) && !ir.Is[*ir.ComplexType](t)
	}
	isElement := func(t ir.Type) bool { return ir.IsMemRef(t) && ir.ElemOrSelf(t) == op.Operand(operand).Type() }
	return op.Has(ir.Unregistered) || op.Is(memref.ExtractAlignedPointer) || op.Is(ir.UnrealizedCast) ||
		slices.ContainsFunc(op.ResultTypes(), isOpaque) || slices.ContainsFunc(op.OperandTypes(), isElement)
}

// junction is one list of values that an operation passes among its regions: from the last operands
// of the senders, to the last arguments of a block and to the operation's results.
type junction struct {
	width     int
	senders   []*ir.Op
	block     *ir.Block // may be nil
	toResults bool
}

// junctionsOf returns the junctions of a choice or a loop, and otherwise nil.
func junctionsOf(op *ir.Op) []junction {
	switch {
	case len(op.Regions()) == 0:
	case op.Is(scf.While):
		test, body := op.Body(), op.Region(1).Entry()
		return []junction{
			{op.NumOperands(), []*ir.Op{op, body.Last()}, test, false},
			{op.NumResults(), []*ir.Op{test.Last()}, body, true},
		}
	case ir.As[*ir.Carried](op) != nil:
		return []junction{{op.NumResults(), []*ir.Op{op, op.Body().Last()}, op.Body(), true}}
	case analysis.IsChoice(op):
		return []junction{{op.NumResults(), analysis.Exits(op), nil, true}}
	}
	return nil
}

// valuesAt returns all that is sent or received at one place of a junction.
func (j junction) valuesAt(op *ir.Op, i int) (values []*ir.Value) {
	for _, sender := range j.senders {
		values = append(values, sender.Operand(sender.NumOperands()-j.width+i))
	}
	if j.block != nil {
		values = append(values, j.block.Arg(j.block.NumArgs()-j.width+i))
	}
	if j.toResults {
		values = append(values, op.Result(i))
	}
	return values
}

// baseOf returns the memref that v is known to be a view of, or else v.
func baseOf(v *ir.Value) *ir.Value {
	for {
		op := v.Op()
		isView := op != nil && op.Def.Dialect() == memref.Dialect && op.NumOperands() > 0 && isMemRef(op.Operand(0)) &&
			(op.Has(ir.NoEffects) || op.Is(memref.Reshape))
		switch {
		case op.Is(memref.DistinctObjects):
			v = op.Operand(v.Index())
		case isView:
			v = op.Operand(0)
		default:
			return v
		}
	}
}
