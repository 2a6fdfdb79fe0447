package analysis

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Poison is the interface of a dialect that says when the results of its operations are poison. An
// operation of any other dialect may always give poison.
type Poison struct {
	// Makes reports whether a result may be poison though no operand is.
	Makes func(op *ir.Op) bool
	// Stops reports whether a result may be defined though an operand is poison. If it is nil, none may.
	Stops func(op *ir.Op) bool
}

// poisonOf returns the facts about the operation that defines v, or nil.
func poisonOf(v *ir.Value) *Poison {
	if v.Op() == nil {
		return nil
	}
	return ir.DialectAs[*Poison](v.Op())
}

// NeverPoison reports whether all the values are known not to be poison. A function's arguments may be.
func NeverPoison(values ...*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !Prove(v, neverPoison) })
}

// neverPoison is the rule for a value that is defined in every round of every loop.
func neverPoison(v *ir.Value) ([]*ir.Value, bool) {
	if incoming, ok := Incoming(v); ok {
		return incoming, true
	}
	if facts := poisonOf(v); facts != nil {
		return v.Op().Operands(), !facts.Makes(v.Op())
	}
	return nil, isCounter(v)
}

// isCounter reports whether v, which no edge passes a value to, is the counter of a loop.
func isCounter(v *ir.Value) bool {
	return v.IsArg() && v.Block().IsEntry() && ir.IsIntOrIndex(v.Type()) && ir.As[*Counted](v.Block().Parent()) != nil
}

// DefinedWith reports whether v is known not to be poison unless one of the tested values is too.
func DefinedWith(v *ir.Value, tested ...*ir.Value) bool {
	if NeverPoison(v) { // which spares a look at a long chain of conditions
		return true
	}
	defined := map[*ir.Value]bool{} // what would make a tested value poison
	for _, each := range tested {
		Prove(each, func(v *ir.Value) ([]*ir.Value, bool) {
			defined[v] = true
			if facts := poisonOf(v); facts != nil && (facts.Stops == nil || !facts.Stops(v.Op())) {
				return v.Op().Operands(), true
			}
			return nil, true
		})
	}
	// A value is known to be defined only in the round of a loop that tests it, so the proof may use
	// that only until it first goes back along an edge.
	var passed []*ir.Value
	ok := Prove(v, func(v *ir.Value) ([]*ir.Value, bool) {
		if defined[v] {
			return nil, true
		}
		if facts := poisonOf(v); facts != nil {
			return v.Op().Operands(), !facts.Makes(v.Op())
		}
		passed = append(passed, v)
		return nil, true
	})
	return ok && NeverPoison(passed...)
}
