package ir

// Branch is the interface of a terminator that can tell which successor it takes.
type Branch struct {
	// Taken returns the successor's position given the constant operands (nil where unknown), or -1.
	Taken func(op *Op, known []Attr) int
}

// RegionFlow is the interface of an operation that passes control and values among its regions.
type RegionFlow struct {
	// Edges returns where control may go from the operation itself (from == op), or from a
	// terminator that leaves one of its regions. known is nil, or has from's constant operands.
	Edges func(op, from *Op, known []Attr) []Edge
}

// Edge is one way for control to go within a [RegionFlow] operation.
type Edge struct {
	To     *Region  // nil for the operation's own results
	Inputs []*Value // the region's arguments, or the results, that receive values
	First  int      // the source's operands from here on are those values
}

// Call is the interface of an operation that calls a function.
type Call struct {
	// Callee returns the symbol that is called, or else the value.
	Callee func(op *Op) (*SymbolRefAttr, *Value)
	Args   func(op *Op) []*Value
}

// DirectCall is the Call of an operation with a "callee" attribute that passes all its operands.
var DirectCall = &Call{
	Callee: func(op *Op) (*SymbolRefAttr, *Value) { return AttrAs[*SymbolRefAttr](op, "callee"), nil },
	Args:   (*Op).Operands,
}

// Cast is the interface of an operation that converts its operand to its result's type.
type Cast struct {
	Compatible func(from, to Type) bool
}

// Checked is implemented by an interface that verifies the operations that have it, after their
// declared parts and before their own Verify hook.
type Checked interface{ Check(op *Op) error }

// CheckedLast is like Checked, for a check that needs verified regions.
type CheckedLast interface{ CheckLast(op *Op) error }

// Check verifies that the cast is between compatible types.
func (c *Cast) Check(op *Op) error {
	if from, to := op.Operand(0).typ, op.Type(); !c.Compatible(from, to) {
		return op.Errorf("operand type '%v' and result type '%v' are cast incompatible", from, to)
	}
	return nil
}

func verifyBranch(op *Op) error {
	fixed := len(op.Def.Successors) - 1
	sizesAttr := op.Def.Operands[op.operandSlot(op.Def.Successors[fixed].Operands)].Sizes
	if sizesAttr != "" {
		if lists := len(op.ints(sizesAttr)); lists != op.NumSuccessors()-fixed {
			return op.Errorf("has %d operand lists in '%s' for %d successors", lists, sizesAttr, op.NumSuccessors()-fixed)
		}
	}
	for i := range op.NumSuccessors() {
		start, n := op.SuccessorSpan(i)
		target := op.Successor(i)
		if n != len(target.args) {
			return op.PlainErrorf("branch has %d operands for successor #%d, but target block has %d", n, i, len(target.args))
		}
		for j, arg := range target.args {
			if op.Operand(start+j).typ != arg.typ {
				return op.PlainErrorf("type mismatch for bb argument #%d of successor #%d", j, i)
			}
		}
	}
	return nil
}
