package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// finish builds the operation. f is nil if a hook has read it.
func (p *OpParser) finish(f *format) *ir.Op {
	def := p.Def
	if f != nil {
		p.deriveTypes(f.steps)
	}
	spec := ir.Spec{Attrs: p.attrs, Regions: p.regions, Successors: p.successors}
	p.resolveOperands()
	if every := &p.operands[len(def.Operands)]; len(every.refs) > 0 && len(every.types) > 0 {
		spec.Operands = p.values
	} else {
		spec.Groups = p.groups
	}
	p.types = p.types[:0]
	for i := range p.results {
		p.types = append(p.types, p.results[i].types...)
		spec.Exact = spec.Exact || p.results[i].written && len(def.Regions) == 0
	}
	spec.Types = p.types
	op, err := ir.TryNewOp(def, p.loc, spec)
	if err != nil {
		p.Abort(errorsAt(p.loc, err)...)
	}
	if op.Has(ir.SizedResults) && len(p.results[len(def.Results)].types) == 0 {
		sizes := make([]int64, len(def.Results))
		for i := range sizes {
			sizes[i] = int64(len(p.results[i].types))
		}
		op.SetAttr(ir.ResultSizesAttr, ir.I32Array(sizes))
	}
	if p.props != nil {
		p.Check(p.NamePos, setProperties(op, p.props))
	}
	p.idle = append(p.idle, p)
	return op
}

func errorsAt(loc ir.Loc, err error) (errs []error) {
	for _, d := range ir.Diagnostics(err, loc) {
		errs = append(errs, d)
	}
	return errs
}

func (p *OpParser) deriveTypes(steps []ir.TypeStep) {
	for i := range steps {
		step := &steps[i]
		var from ir.Type
		if step.Fixed == nil {
			from = p.typeOf(step.From)
			if from == nil {
				continue
			}
		}
		to, t := p.slot(step.To), step.Apply(p.Def, from)
		if t == nil {
			p.failUnderived(step.From, from)
		}
		if step.To.Kind == ir.OperandPart || p.Def.Slot(step.To).Arity == ir.Single {
			to.types, to.uniform = append(to.types[:0], t), true
		}
	}
}

func (p *OpParser) failUnderived(from ir.Part, t ir.Type) {
	if slot := p.Def.Slot(from); slot != nil {
		p.Fail(p.NamePos, "'%s' must be %s, but got '%v'", slot.Name, slot.Type.Summary, t)
	}
	p.Fail(p.NamePos, "'%s' cannot have type '%v'", p.Def.Attrs[from.Index].Name, t)
}

// typeOf returns the type that has been read for a part, or nil.
func (p *OpParser) typeOf(part ir.Part) ir.Type {
	if part.Kind == ir.AttrPart {
		if typed, ok := p.GetAttr(p.Def.Attrs[part.Index].Name).(ir.TypedAttr); ok {
			return typed.Type()
		}
		return nil
	}
	if types := p.slot(part).types; len(types) > 0 {
		return types[0]
	}
	if every := p.slot(ir.Part{Kind: part.Kind, Index: everyPart}).types; part.Index < len(every) {
		return every[part.Index]
	}
	return nil
}

// resolveOperands fills values with every operand, and groups with the parts of it.
func (p *OpParser) resolveOperands() {
	slots, every := p.operands[:len(p.Def.Operands)], &p.operands[len(p.Def.Operands)]
	p.values, p.groups = p.values[:0], p.groups[:0]
	switch {
	case len(every.refs) > 0 && len(every.types) > 0:
		p.values = p.appendResolved(p.values, every.refs, every.types, every.pos)
		return
	case every.pos > 0:
		p.shareRefs(slots, every)
	case len(every.types) > 0 || every.written:
		p.shareTypes(slots, every.types)
	}
	for i := range slots {
		s, start := &slots[i], len(p.values)
		p.values = append(p.values, s.values...)
		if only := p.Def.Operands[i].Type.Only; only != nil && len(s.types) == 0 {
			s.types, s.uniform = append(s.types, only()), true
		}
		if s.uniform {
			for _, ref := range s.refs {
				p.values = append(p.values, p.Resolve(ref, s.types[0]))
			}
		} else if len(s.refs)+len(s.types) > 0 {
			p.values = p.appendResolved(p.values, s.refs, s.types, max(s.pos, p.NamePos))
		}
		p.groups = append(p.groups, p.values[start:])
	}
}

// shareTypes hands the types of "type(operands)" out to the slots that were read one by one.
func (p *OpParser) shareTypes(slots []parsedSlot, types []ir.Type) {
	refs := 0
	for i := range slots {
		refs += len(slots[i].refs)
	}
	if refs != len(types) {
		p.failCounts(p.NamePos, refs, len(types))
	}
	for i := range slots {
		n := len(slots[i].refs)
		slots[i].types, slots[i].uniform, types = append(slots[i].types[:0], types[:n]...), false, types[n:]
	}
}

// shareRefs hands the names of "operands" out to the slots, whose types were read or derived.
func (p *OpParser) shareRefs(slots []parsedSlot, every *parsedSlot) {
	if len(slots) == 0 && len(every.refs)+len(every.types) == 0 {
		return
	}
	refs, types := every.refs, 0
	for i := range slots {
		types += len(slots[i].types)
	}
	for i := range slots {
		n := len(slots[i].types)
		if slots[i].uniform && p.Def.Operands[i].Arity != ir.Single {
			n = max(len(every.refs)-types+1, 0)
		}
		if n > len(refs) {
			break
		}
		slots[i].refs, refs = append(slots[i].refs, refs[:n]...), refs[n:]
		if i == len(slots)-1 && len(refs) == 0 {
			return
		}
	}
	p.failCounts(every.pos, len(every.refs), types)
}
