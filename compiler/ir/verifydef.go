package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// VerifyAlone checks the operation against its definition, and not what its regions hold.
func VerifyAlone(op *Op) error {
	for i := range op.uses() {
		if op.uses()[i].value == nil {
			return op.PlainErrorf("null operand found")
		}
	}
	if op.attrs != nil {
		if err := verifyDialectAttrs(op); err != nil {
			return err
		}
	}
	if op.Has(Unregistered) {
		return nil
	}
	// In MLIR's order, since an operation with two faults must give the same message.
	for _, check := range [...]func(*Op) error{verifyCounts, verifyStructure, verifyParts, verifyTraits} {
		if err := check(op); err != nil {
			return err
		}
	}
	if op.Def.Verify != nil {
		return op.Def.Verify(op)
	}
	return nil
}

func verifyDialectAttrs(op *Op) error {
	for _, attr := range op.attrs.Entries.elems {
		if d := op.dialectOfAttr(attr.Name); d != nil && d.VerifyAttr != nil {
			if err := d.VerifyAttr(op, attr); err != nil {
				return err
			}
		}
	}
	return nil
}

// singles returns how many slots hold exactly one value, and whether there are others.
func singles(slots []Slot) (n int, more bool) {
	for i := range slots {
		if slots[i].Arity == Single {
			n++
		}
	}
	return n, n < len(slots)
}

// countError words a wrong number of regions, results or operands. It returns nil for a right one.
func countError(op *Op, what string, have, want int, more bool) error {
	switch {
	case have == want || more && have > want:
		return nil
	case more && what == "operand":
		return op.Errorf("expected %d or more operands, but found %d", want, have)
	case more:
		return op.Errorf("expected %d or more %ss", want, what)
	case want == 0:
		return op.Errorf("requires zero %ss", what)
	case what == "operand" && want == 1:
		return op.Errorf("requires a single operand")
	case what == "operand":
		return op.Errorf("expected %d operands, but found %d", want, have)
	case want == 1:
		return op.Errorf("requires one %s", what)
	}
	return op.Errorf("expected %d %ss", want, what)
}

func verifyCounts(op *Op) error {
	def := op.Def
	if err := countError(op, "region", len(op.Regions()), def.minRegions, def.minRegions < len(def.Regions)); err != nil {
		return err
	}
	want, more := singles(def.Results)
	if err := countError(op, "result", op.NumResults(), want, more); err != nil {
		return err
	}
	if have, want := op.NumSuccessors(), len(def.Successors); want > 0 && def.Successors[want-1].Variadic {
		if have < want-1 {
			return op.Errorf("requires at least %d successors but found %d", want-1, have)
		}
	} else if have != want && want == 1 {
		return op.Errorf("requires 1 successor but found %d", have)
	} else if have != want {
		return op.Errorf("requires %d successors but found %d", want, have)
	}
	want, more = singles(def.Operands)
	return countError(op, "operand", op.NumOperands(), want, more)
}

// verifyStructure checks what the accessors of groups, parents and bodies rely on.
func verifyStructure(op *Op) error {
	def := op.Def
	if def.Parents != nil && (op.Parent() == nil || !slices.Contains(def.Parents, op.Parent().Name())) {
		if len(def.Parents) == 1 {
			return op.Errorf("expects parent op '%s'", def.Parents[0])
		}
		return op.Errorf("expects parent op to be one of '%s'", strings.Join(def.Parents, ", "))
	}
	if op.Has(SizedOperands) {
		if err := verifySizes(op, OperandSizesAttr, "operand", op.NumOperands(), len(def.Operands)); err != nil {
			return err
		}
	}
	if op.Has(SizedResults) {
		if err := verifySizes(op, ResultSizesAttr, "result", op.NumResults(), len(def.Results)); err != nil {
			return err
		}
	}
	if !op.Has(SingleBlock) {
		return nil
	}
	for i, r := range op.Regions() {
		if r.len > 1 {
			return op.Errorf("expects region #%d to have 0 or 1 blocks", i)
		}
		if r.len == 1 && r.first.Len() == 0 && !op.Has(NoTerminator) {
			return op.Errorf("expects a non-empty block")
		}
	}
	return nil
}

// verifySizes checks that an attribute divides count values into groups; any number if slots < 0.
func verifySizes(op *Op, attr, what string, count, slots int) error {
	a := op.Attr(attr)
	if a == nil || !I32ArrayKind.Accepts(a) {
		return op.Errorf("requires dense i32 array attribute '%s'", attr)
	}
	sizes, total := op.ints(attr), int64(0)
	if slots >= 0 && len(sizes) != slots {
		return op.Errorf("'%s' attribute for specifying %s segments must have %d elements, but got %d", attr, what, slots, len(sizes))
	}
	for _, size := range sizes {
		if size < 0 {
			return op.Errorf("'%s' attribute cannot have negative elements", attr)
		}
		total += size
	}
	if total != int64(count) {
		return op.Errorf("%s count (%d) does not match with the total size (%d) specified in attribute '%s'", what, count, total, attr)
	}
	return nil
}

func verifyParts(op *Op) error {
	def := op.Def
	for _, i := range def.required {
		if i < len(op.Props()) && op.Props()[i] == nil {
			return op.Errorf("requires attribute '%s'", def.Attrs[i].Name)
		}
	}
	for i, a := range op.Props() {
		if slot := &def.Attrs[i]; a != nil && a != def.defaults[i] && !slot.Kind.Accepts(a) {
			return op.Errorf("%v", slot.Mismatch())
		}
	}
	if err := verifyValues(op); err != nil {
		return err
	}
	for i := range def.rules {
		if err := def.rules[i].verify(op); err != nil {
			return err
		}
	}
	for i, r := range op.Regions() {
		slot := def.Regions[min(i, len(def.Regions)-1)]
		if bound, ok := slot.Blocks.allows(r.len); !ok {
			return op.Errorf("region #%d ('%s') failed to verify constraint: region with %s1 blocks", i, slot.Name, bound)
		}
	}
	return nil
}

// verifyValues checks each operand and result against its slot.
func verifyValues(op *Op) error {
	if err := verifySlots(op, OperandPart, "operand", op.Def.Operands, op.NumOperands()); err != nil {
		return err
	}
	return verifySlots(op, ResultPart, "result", op.Def.Results, op.NumResults())
}

// verifyTypes checks what the definition says of types, which needs no place and no regions.
func verifyTypes(op *Op) error {
	if err := verifyValues(op); err != nil {
		return err
	}
	for i := range op.Def.rules {
		rule := &op.Def.rules[i]
		if rule.check != nil {
			continue // it may look at more than types
		}
		if err := rule.verify(op); err != nil {
			return err
		}
	}
	if op.HasOneType() {
		return nil
	}
	return verifySameness(op)
}

// Mismatch returns the error for a value that the slot's kind does not accept.
func (s *AttrSlot) Mismatch() error {
	return fmt.Errorf("attribute '%s' failed to satisfy constraint: %s", s.Name, s.Kind.describe())
}

// allows reports whether n blocks will do, with the words for the bound.
func (c BlockCount) allows(n int) (bound string, ok bool) {
	switch c {
	case OneBlock:
		return "", n == 1
	case AtMostOneBlock:
		return "at most ", n <= 1
	case AtLeastOneBlock:
		return "at least ", n >= 1
	}
	return "", true
}

func verifySlots(op *Op, kind PartKind, what string, slots []Slot, count int) error {
	next := 0
	plain := len(slots) == count && op.Def.Traits&(SizedOperands|SizedResults) == 0
	for i := range slots {
		slot, n := &slots[i], 1
		if !plain {
			_, n = op.partSpan(Part{kind, i})
		}
		if slot.Arity == ZeroOrOne && n > 1 || slot.Arity == Single && n != 1 {
			bound := map[Arity]string{ZeroOrOne: "0 or 1", Single: "1"}[slot.Arity]
			return op.Errorf("%s group starting at #%d requires %s element, but found %d", what, next, bound, n)
		}
		for end := next + n; next < end; next++ {
			if t := op.typeAt(kind, next); !slot.Type.Match(t) {
				variadic := map[Arity]string{Variadic: "variadic of "}[slot.Arity]
				return op.Errorf("%s #%d must be %s%s, but got '%v'", what, next, variadic, slot.Type.Summary, t)
			}
		}
		if slot.Sizes != "" {
			if err := verifySizes(op, slot.Sizes, slot.Name, n, -1); err != nil {
				return err
			}
		}
	}
	if next != count {
		return op.Errorf("has %d %ss, which do not divide equally among its groups", count, what)
	}
	return nil
}

// LooseInference is the interface of an operation whose result types may differ from those that
// its Infer hook gives.
type LooseInference struct {
	Compatible func(inferred, actual []Type) bool
}

func verifyInferred(op *Op) error {
	inferred, err := op.Def.Infer(op)
	if err == nil {
		actual := op.ResultTypes()
		if loose := As[*LooseInference](op); slices.Equal(inferred, actual) || loose != nil && loose.Compatible(inferred, actual) {
			return nil
		}
		err = incompatibleResults(op, inferred)
	}
	return inferenceError(op, err)
}

func incompatibleResults(op *Op, inferred []Type) error {
	return Errorf(op.Loc, "'%s' op inferred type(s) %s are incompatible with return type(s) of operation %s",
		op.Name(), QuoteTypes(inferred), QuoteTypes(op.ResultTypes()))
}

func inferenceError(op *Op, cause error) error {
	return errors.Join(cause, op.Errorf("failed to infer returned types"))
}
