package ir

import "fmt"

// CheckLast verifies that each edge carries as many values as its target takes, of the same types.
func (f *RegionFlow) CheckLast(op *Op) error {
	if err := f.checkEdges(op, op); err != nil {
		return err
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			if exit := block.Last(); exit != nil && exit.Has(Terminator) && exit.NumSuccessors() == 0 {
				if err := f.checkEdges(op, exit); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (f *RegionFlow) checkEdges(op, from *Op) error {
	for _, edge := range f.Edges(op, from, nil) {
		fault := edge.fault(from, from != op)
		if fault == "" {
			continue
		}
		source, target := "parent", "parent"
		if from != op {
			source = "Operation " + from.Name()
		}
		if edge.To != nil {
			target = fmt.Sprintf("Region #%d", edge.To.Index())
		}
		return op.Errorf("along control flow edge from %s to %s: %s", source, target, fault).Note(from.Loc, "region branch point")
	}
	return nil
}

// fault says why from's operands do not suit the edge, or returns "".
func (e *Edge) fault(from *Op, leaving bool) string {
	// A terminator that is not like a return, such as ub.unreachable, may pass nothing on.
	passed := from.NumOperands() - e.First
	if leaving && from.NumOperands() == 0 && !from.Has(ReturnLike) {
		return ""
	}
	if passed != len(e.Inputs) {
		return fmt.Sprintf("region branch point has %d operands, but region successor needs %d inputs", passed, len(e.Inputs))
	}
	for i, input := range e.Inputs {
		if t := from.Operand(e.First + i).typ; t != input.typ {
			return fmt.Sprintf("successor operand type #%d '%v' should match successor input type #%[1]d '%[3]v'", i, t, input.typ)
		}
	}
	return ""
}
