package filecheck

// value is what a variable holds: text or a number, as its kind has it.
type value struct {
	defined bool
	text    []byte
	number  number
}

// variables holds the values during one run.
type variables struct {
	values []value
	locals []int32 // those that the next label forgets, so that it need not look at the rest
	stack  []value

	journal *[]assignment // if set, each change of a value is added to it
}

// An assignment is one change of a variable, which can be made again or undone.
type assignment struct {
	index    int32
	from, to value
}

func (v *variables) assign(index int32, to value) {
	if v.journal != nil {
		*v.journal = append(*v.journal, assignment{index, v.values[index], to})
	}
	v.values[index] = to
}

func (v *variables) grow(count int) {
	v.values = append(v.values, make([]value, count-len(v.values))...)
}

func (v *variables) set(index int32, name string, to value) {
	if !v.values[index].defined && name[0] != '$' {
		v.locals = append(v.locals, index)
	}
	v.assign(index, to)
}

func (v *variables) forgetLocals() {
	for _, index := range v.locals {
		v.assign(index, value{})
	}
	v.locals = v.locals[:0]
}

// evaluate computes a block's expression. A fault is the name of an undefined variable,
// or the zero extent for a failed operation.
func (v *variables) evaluate(c *Checks, block *numericBlock) (result number, faults []extent) {
	stack := v.stack[:0]
	for _, op := range c.operations[block.operations.start:block.operations.end] {
		switch op.operator {
		case opConstant:
			stack = append(stack, value{defined: true, number: c.constants[op.index]})
		case opVariable:
			stack = append(stack, v.values[op.index])
			if !v.values[op.index].defined {
				faults = append(faults, op.name)
			}
		default:
			left, right := &stack[len(stack)-2], stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			left.defined = left.defined && right.defined
			if !left.defined {
				continue
			}
			if left.number, left.defined = op.operator.apply(left.number, right.number); !left.defined {
				faults = append(faults, extent{})
			}
		}
	}
	v.stack = stack
	return stack[0].number, faults
}
