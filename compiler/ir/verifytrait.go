package ir

const sameTraits = SameTypes | SameOperandTypes | SameShapes | SameOperandShapes | SameElemTypes | SameOperandElemTypes

func verifyTraits(op *Op) error {
	if op.Def.Traits&(sameTraits|Elementwise) != 0 && !op.HasOneType() {
		if err := verifySameness(op); err != nil {
			return err
		}
	}
	if op.Has(Terminator) && (op.list == nil || op.next != nil) {
		return op.Errorf("must be the last operation in the parent block")
	}
	if op.Has(NoRegionArgs) {
		if err := verifyNoRegionArgs(op); err != nil {
			return err
		}
	}
	if op.IsSymbol() {
		if err := verifySymbol(op); err != nil {
			return err
		}
	}
	if op.IsBranch() {
		if err := verifyBranch(op); err != nil {
			return err
		}
	}
	for _, impl := range op.impls() {
		if checked, ok := impl.(Checked); ok {
			if err := checked.Check(op); err != nil {
				return err
			}
		}
	}
	if op.Has(Elementwise) && !op.HasOneType() {
		return verifyElementwise(op)
	}
	return nil
}

// HasOneType reports whether the operation has operands and results, all of exactly one type.
func (op *Op) HasOneType() bool {
	if op.NumOperands() == 0 || op.NumResults() == 0 {
		return false
	}
	t := op.results()[0].typ
	for i := range op.uses() {
		if op.uses()[i].value.typ != t {
			return false
		}
	}
	for i := range op.results() {
		if op.results()[i].typ != t {
			return false
		}
	}
	return true
}

func (op *Op) appendTypes(to []Type) []Type {
	for i := range op.uses() {
		to = append(to, op.uses()[i].value.typ)
	}
	for i := range op.results() {
		to = append(to, op.results()[i].typ)
	}
	return to
}

func verifySameness(op *Op) error {
	if op.Def.Traits&sameTraits == 0 {
		return nil
	}
	if op.NumOperands() == 0 && op.Def.Traits&sameTraits != SameOperandTypes {
		return countError(op, "operand", 0, 1, true)
	}
	if op.NumResults() == 0 && op.Def.Traits&(SameTypes|SameShapes|SameElemTypes) != 0 {
		return countError(op, "result", 0, 1, true)
	}
	var buffer [8]Type
	all := op.appendTypes(buffer[:0])
	operands := all[:op.NumOperands()]
	switch {
	case op.Has(SameOperandTypes) && !allSame(operands, func(t Type) Type { return t }):
		return op.Errorf("requires all operands to have the same type")
	case op.Has(SameTypes) && (!allSame(all, ElemOrSelf) || !shapesAgree(all)):
		return op.Errorf("requires the same type for all operands and results")
	case op.Has(SameTypes) && encodingOf(all[len(operands)]) != nil && !allSame(all, encodingOf):
		return op.Errorf("requires the same encoding for all operands and results")
	case op.Has(SameTypes) && op.Def.Infer == nil && op.NumResults() == 1 && op.Type() != all[0]:
		return inferenceError(op, incompatibleResults(op, []Type{all[0]}))
	case op.Has(SameShapes) && !shapesAgree(all):
		return op.Errorf("requires the same shape for all operands and results")
	case op.Has(SameOperandShapes) && !shapesAgree(operands):
		return op.Errorf("requires the same shape for all operands")
	case op.Has(SameElemTypes) && !allSame(all, ElemOrSelf):
		return op.Errorf("requires the same element type for all operands and results")
	case op.Has(SameOperandElemTypes) && !allSame(operands, ElemOrSelf):
		return op.Errorf("requires the same element type for all operands")
	}
	return nil
}

func allSame[T comparable](types []Type, key func(Type) T) bool {
	for _, t := range types {
		if key(t) != key(types[0]) {
			return false
		}
	}
	return true
}

func encodingOf(t Type) Attr {
	if tensor, ok := t.(*TensorType); ok {
		return tensor.Encoding
	}
	return nil
}

// shapesAgree reports whether the types are all scalars, or could all have one shape.
func shapesAgree(types []Type) bool {
	for i, a := range types {
		for _, b := range types[:i] {
			if a != b && (!CompatibleShapes(a, b) || IsScalable(a) != IsScalable(b)) {
				return false
			}
		}
	}
	return true
}

// containerKind tells apart the types that an elementwise operation maps over; 0 is a scalar.
func containerKind(t Type) int {
	switch t.(type) {
	case *VectorType:
		return 1
	case *TensorType:
		return 2
	case *UnrankedTensorType:
		return 3
	}
	return 0
}

func verifyElementwise(op *Op) error {
	var buffer [8]Type
	mapped, operands := buffer[:0], 0
	for i, t := range op.appendTypes(buffer[:0]) {
		if containerKind(t) != 0 {
			mapped = append(mapped, t)
			if i < op.NumOperands() {
				operands++
			}
		}
	}
	switch results := len(mapped) - operands; {
	case len(mapped) == 0:
		return nil
	case operands == 0:
		return op.Errorf("if a result is non-scalar, then at least one operand must be non-scalar")
	case results == 0:
		return op.Errorf("if an operand is non-scalar, then there must be at least one non-scalar result")
	case results != op.NumResults():
		return op.Errorf("if an operand is non-scalar, then all results must be non-scalar")
	case !allSame(mapped, containerKind) || !shapesAgree(mapped):
		return op.Errorf("all non-scalar operands/results must have the same shape and base type")
	}
	return nil
}

func verifyNoRegionArgs(op *Op) error {
	for i, r := range op.Regions() {
		if r.first == nil || len(r.first.args) == 0 {
			continue
		}
		if len(op.Regions()) > 1 {
			return op.Errorf("region #%d should have no arguments", i)
		}
		return op.Errorf("region should have no arguments")
	}
	return nil
}
