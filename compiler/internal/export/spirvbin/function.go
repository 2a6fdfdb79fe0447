package spirvbin

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/spirv"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// function is a function's body as SPIR-V has it: one flat list of blocks.
type function struct {
	variables section // they must all come first
	blocks    []*block
	starts    map[*ir.Block]*block
}

// block is a SPIR-V block. An operation with a region cuts one of the IR's into several.
type block struct {
	label id
	args  []*ir.Value
	edges []edge // what its phis choose among
	code  section
}

type edge struct {
	from   id
	values []id
}

func (w *writer) writeFunction(op *ir.Op) {
	inputs, results := op.Signature()
	signature := []uint32{w.typeID(append(slices.Clip(results), ir.None)[0])}
	for _, t := range inputs {
		signature = append(signature, w.typeID(t))
	}
	out := &w.definitions
	if op.Body() == nil {
		out = &w.declarations
	}
	w.emit(out, opFunction, signature[0], w.define(op), uint32(op.Int("function_control")),
		w.once(opTypeFunction, 0, slices.Clone(signature)...))
	for i, t := range signature[1:] {
		parameter := w.newID()
		w.emit(out, opFunctionParameter, t, parameter)
		if op.Body() != nil {
			w.values[op.Body().Arg(i)] = parameter
		}
		if kind, ok := ir.IntValue(op.DictAt(ir.ArgAttrsAttr, i).Get(spirv.DecorationName)); ok {
			w.decorate(opDecorate, []uint32{parameter}, spirv.Decoration{Kind: kind})
		}
	}
	if op.Body() != nil {
		w.function = &function{blocks: []*block{{label: w.newID()}}, starts: map[*ir.Block]*block{}}
		w.region(op)
		w.join(out)
	}
	w.emit(out, opFunctionEnd)
}

// join puts the blocks together, now that every edge is known.
func (w *writer) join(out *section) {
	for i, b := range w.function.blocks {
		w.emit(out, opLabel, b.label)
		if i == 0 {
			*out = append(*out, w.function.variables...)
		}
		for n, arg := range b.args {
			words := []uint32{w.typeID(arg.Type()), w.value(arg)}
			for _, e := range b.edges {
				words = append(words, e.values[n], e.from)
			}
			w.emit(out, opPhi, words...)
		}
		*out = append(*out, b.code...)
	}
}

func (w *writer) current() *block { return w.function.blocks[len(w.function.blocks)-1] }

// code appends an instruction to the current block.
func (w *writer) code(opcode uint32, operands ...uint32) {
	w.emit(&w.current().code, opcode, operands...)
}

func (w *writer) enter(b *block) { w.function.blocks = append(w.function.blocks, b) }

// start returns the block that one of the IR's begins with.
func (w *writer) start(b *ir.Block) *block {
	if w.function.starts[b] == nil {
		w.function.starts[b] = (&block{label: w.newID()})
		if b.Reachable() {
			w.function.starts[b].args = b.Args()
		}
	}
	return w.function.starts[b]
}

// region writes the body of a function, a selection or a loop. Its first block continues the
// current one, and what follows the operation continues its merge block. Unreachable blocks are
// left out, except those that a merge instruction names.
func (w *writer) region(owner *ir.Op) {
	body := owner.Region(0)
	if body.Empty() {
		return
	}
	var merge *ir.Block
	if !owner.Is(spirv.Func) {
		merge = body.Last()
		if body.Entry().NumArgs() > 0 {
			w.fail("cannot be serialized: its first block has arguments")
		}
	}
	for _, b := range body.ReversePostOrder() {
		if b != merge {
			w.writeBlock(b)
		}
	}
	if merge == nil {
		return
	}
	if latch := merge.Prev(); owner.Is(spirv.Loop) && !latch.Reachable() {
		header := w.start(body.Entry().Next())
		w.enter(w.start(latch))
		back := edge{from: w.current().label}
		for _, arg := range header.args {
			back.values = append(back.values, w.undefined(arg.Type()))
		}
		header.edges = append(header.edges, back)
		w.code(opcode(spirv.Branch), header.label)
	}
	w.enter(w.start(merge))
	for i, result := range owner.Results() {
		if merge.Reachable() {
			w.values[result] = w.value(merge.Last().Operand(i))
		} else {
			w.values[result] = w.undefined(result.Type())
		}
	}
}

func (w *writer) writeBlock(b *ir.Block) {
	if !b.IsEntry() {
		w.enter(w.start(b))
	}
	owner, last, body := b.Parent(), b.Last(), b.Region()
	var merge section // the instruction that goes just before the terminator
	switch {
	case owner.Is(spirv.Selection) && b.IsEntry() && (last.Is(spirv.BranchConditional) || last.Is(spirv.Switch)):
		w.emit(&merge, opSelectionMerge, w.start(body.Last()).label, uint32(owner.FindInt("selection_control")))
	case owner.Is(spirv.Loop) && b == body.Entry().Next():
		w.emit(&merge, opLoopMerge, w.start(body.Last()).label, w.start(body.Last().Prev()).label, uint32(owner.FindInt("loop_control")))
		// It must be in the block that the back edge leads to, and before a plain branch.
		if !last.Is(spirv.Branch) && !last.Is(spirv.BranchConditional) || slices.ContainsFunc(slices.Collect(b.Ops()), spirv.IsConstruct) {
			rest := &block{label: w.newID()}
			w.current().code, merge = merge, nil
			w.code(opcode(spirv.Branch), rest.label)
			w.enter(rest)
		}
	}
	for op := range b.Ops() {
		w.at = op
		if op == last {
			w.current().code = append(w.current().code, merge...)
		}
		w.writeOp(op)
	}
}

// branch writes a terminator that has successors.
func (w *writer) branch(op *ir.Op) {
	from, seen := w.current(), map[*block][]id{}
	var labels []uint32
	for i, successor := range op.Successors() {
		to, e := w.start(successor), edge{from.label, w.valueIDs(nil, op.SuccessorOperands(i))}
		label := to.label
		if earlier, again := seen[to]; !again {
			seen[to], to.edges = e.values, append(to.edges, e)
		} else if !slices.Equal(earlier, e.values) {
			// A phi tells edges apart by the block that they come from, so this one needs its own.
			label = w.newID()
			w.enter(&block{label: label})
			w.code(opcode(spirv.Branch), to.label)
			to.edges = append(to.edges, edge{label, e.values})
		}
		labels = append(labels, label)
	}
	words := labels
	if op.Is(spirv.BranchConditional) {
		words = w.attrWords([]uint32{w.value(op.Operand(0)), labels[0], labels[1]}, []ir.Attr{op.Attr("branch_weights")})
	} else if op.Is(spirv.Switch) {
		words = []uint32{w.value(op.Operand(0)), labels[0]}
		for i, value := range cf.CaseValues(op) {
			words = append(append(words, literal(value, op.Operand(0).Type())...), labels[i+1])
		}
	}
	w.emit(&from.code, opcode(op.Def), words...)
}
