package ir

import "fmt"

// Spec is the content of a new operation.
type Spec struct {
	Operands   []*Value
	Groups     [][]*Value // instead of Operands: one list for each slot, which records their sizes
	Types      []Type     // of the results; inferred if left out
	Attrs      []NamedAttr
	Successors []*Block
	Regions    []*Region // their blocks move into the new operation; the others start empty
	Exact      bool      // infer no results and add no regions
}

// NewOp returns a detached operation. It panics if result types are needed and cannot be inferred.
func NewOp(def *OpDef, loc Loc, spec Spec) *Op {
	op, err := TryNewOp(def, loc, spec)
	if err != nil {
		if wrong := verifySlots(op, OperandPart, "operand", def.Operands, op.NumOperands()); wrong != nil {
			err = wrong
		}
		panic(fmt.Sprintf("ir: cannot infer the results of '%s': %v", def.Name, err))
	}
	return op
}

// TryNewOp is like NewOp for operands and attributes that may be invalid.
func TryNewOp(def *OpDef, loc Loc, spec Spec) (*Op, error) {
	def.Load()
	operands, results := len(spec.Operands), len(spec.Types)
	for _, group := range spec.Groups {
		operands += len(group)
	}
	infer := results == 0 && !spec.Exact && len(def.Results) > 0
	if infer && def.Infer == nil {
		results = len(def.resultPlan.results)
	}
	op := allocOp(def, loc, operands, results)
	op.fillOperands(&spec)
	op.fillAttrs(spec.Attrs)
	if len(spec.Groups) > 0 && op.Has(SizedOperands) {
		op.recordSizes(spec.Groups)
	}
	for i, t := range spec.Types {
		op.results()[i].typ = t
	}
	regions := len(spec.Regions)
	if !spec.Exact {
		regions = max(regions, def.minRegions)
	}
	if regions > 0 || len(spec.Successors) > 0 {
		op.allocMore(regions, len(spec.Successors))
		for i, b := range spec.Successors {
			op.SetSuccessor(i, b)
		}
		for i, r := range spec.Regions {
			if r != nil {
				op.Region(i).Splice(r, nil)
			}
		}
	}
	if infer {
		return op, op.inferResults()
	}
	return op, nil
}

func (op *Op) fillOperands(spec *Spec) {
	for i, v := range spec.Operands {
		op.uses()[i].Set(v)
	}
	next := len(spec.Operands)
	for _, group := range spec.Groups {
		for _, v := range group {
			op.uses()[next].Set(v)
			next++
		}
	}
}

func (op *Op) recordSizes(groups [][]*Value) {
	sizes := make([]int64, len(op.Def.Operands))
	for i, group := range groups {
		sizes[i] = int64(len(group))
	}
	op.SetAttr(OperandSizesAttr, I32Array(sizes))
}

func (op *Op) fillAttrs(attrs []NamedAttr) {
	var others []NamedAttr
	for _, a := range attrs {
		if a.Value == nil {
			continue
		}
		if i := op.Def.AttrIndex(a.Name); i >= 0 {
			op.setProp(i, a.Value)
		} else {
			others = append(others, a)
		}
	}
	if others != nil {
		op.attrs = Dict(others)
	}
}

func (op *Op) allocMore(regions, successors int) {
	op.more = &opMore{regions: make([]*Region, regions), successors: make([]BlockUse, successors)}
	for i := range regions {
		op.more.regions[i] = &Region{parent: op}
	}
	for i := range successors {
		op.more.successors[i] = BlockUse{owner: op, index: i}
	}
}

// Morph turns the operation into a def in place, which is far cheaper than building another and
// replacing every use. The attributes that def declares keep their values, and other declared ones
// are dropped.
func (op *Op) Morph(def *OpDef) {
	def.Load()
	var buffer [8]Attr
	from, old := op.Def, append(buffer[:0], op.Props()...)
	op.setDef(def)
	for i, a := range old {
		if a == nil {
			continue
		}
		if to := def.AttrIndex(from.Attrs[i].Name); to >= 0 {
			op.setProp(to, a)
		}
	}
}
