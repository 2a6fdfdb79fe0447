package fromtosa

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/dialect/scf"
	"github.com/mlirtest/mlirtest/compiler/dialect/tensor"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/tosa"
	"github.com/mlirtest/mlirtest/compiler/internal/shaped"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// controlRules are those of --tosa-to-scf.
func controlRules(name string) rule {
	switch name {
	case "tosa.cond_if":
		return rule{replace: lowerIf}
	case "tosa.while_loop":
		return rule{replace: lowerWhile}
	case "tosa.scatter":
		return rule{build: lowerScatter}
	}
	return rule{}
}

// castAll gives tensors other types. Two that are each compatible with a third may not be with each
// other, and then it refuses and gives nil.
func (l *lowering) castAll(values []*ir.Value, types []ir.Type) []*ir.Value {
	cast := make([]*ir.Value, len(values))
	for i, v := range values {
		cast[i] = l.castTo(v, types[i])
		if cast[i] == nil {
			cast[i] = l.NewAs(ir.UnrealizedCast, types[i], v) // keeps the IR whole until the pass fails
		}
	}
	return cast
}

// inline moves one of the operation's regions to the end of a block, and returns what it yields.
func (l *lowering) inline(region int, into *ir.Block, args []*ir.Value) []*ir.Value {
	body := l.op.Region(region).Entry()
	l.SetEnd(into)
	for i, arg := range l.castAll(args, body.ArgTypes()) {
		body.Arg(i).ReplaceUses(arg)
	}
	yielded := body.Last().Operands()
	body.Last().Erase()
	into.Splice(body, nil)
	l.SetEnd(into)
	return yielded
}

func lowerIf(l *lowering) []*ir.Value {
	types := l.op.ResultTypes()
	choice := l.Create(scf.If, ir.Spec{Operands: []*ir.Value{l.condition(l.in[0])}, Types: types})
	for i, region := range choice.Regions() {
		l.Do(scf.Yield, l.castAll(l.inline(i, region.AddBlock(), l.in[1:]), types)...)
	}
	return choice.Results()
}

// condition reads a tensor of one i1, which may have any rank.
func (l *lowering) condition(v *ir.Value) *ir.Value {
	v = exact(v)
	if !isRanked(v) {
		length := l.constant(arith.IntLike(ir.Must(ir.Tensor([]int64{1}, ir.Index, nil)), 1))
		v = l.NewAs(tensor.Reshape, ir.Must(ir.Tensor([]int64{1}, elemOf(v), nil)), v, length)
	}
	return l.retyped(l.onlyElement(v), ir.I1)
}

// The values are carried with the types of the condition's arguments, since all of them pass through it.
func lowerWhile(l *lowering) []*ir.Value {
	types := l.op.Body().ArgTypes()
	loop := scf.NewWhile(l.Builder, types, l.castAll(l.in, types), nil, nil)
	test, body := loop.Region(0).Entry(), loop.Region(1).Entry()
	holds := l.condition(l.inline(0, test, test.Args())[0])
	l.Create(scf.Condition, ir.Spec{Groups: [][]*ir.Value{{holds}, test.Args()}})
	l.Do(scf.Yield, l.castAll(l.inline(1, body, body.Args()), types)...)
	l.SetAfter(loop)
	return l.castAll(loop.Results(), l.op.ResultTypes())
}

// loops builds a nest of scf.for over every position within some sizes.
func (l *lowering) loops(sizes []ir.Mixed, inits []*ir.Value, body func(counters, carried []*ir.Value) []*ir.Value) []*ir.Value {
	repeated := func(n int64) []*ir.Value { return slices.Repeat([]*ir.Value{l.index(n)}, len(sizes)) }
	return scf.NewLoopNest(l.Builder, repeated(0), arith.AsIndexes(l.Builder, sizes), repeated(1), inits, body)
}

func lowerScatter(l *lowering) *ir.Value {
	if !l.keepsElements(l.in[0], l.in[2]) {
		return nil
	}
	rows := l.sizes(l.in[2])
	rowAt := func(batch, position *ir.Value) shaped.Slice {
		return shaped.Slice{
			Offsets: []ir.Mixed{batch.Mixed(), position.Mixed(), known(0)},
			Sizes:   []ir.Mixed{known(1), known(1), rows[2]},
			Strides: shaped.Repeat(1, 3),
		}
	}
	return l.loops(rows[:2], l.in[:1], func(at, carried []*ir.Value) []*ir.Value {
		row := tensor.NewExtractSlice(l.Builder, l.in[2], rowAt(at[0], at[1]), nil)
		return []*ir.Value{tensor.NewInsertSlice(l.Builder, row, carried[0], rowAt(at[0], l.rowIndex(at[0], at[1])))}
	})[0]
}

// variableRules lower the reads and writes of variables, to those of a memref.global of the same name.
func variableRules(name string) rule {
	switch name {
	case "tosa.variable_read":
		return rule{replace: lowerRead}
	case "tosa.variable_write":
		return rule{replace: lowerWrite}
	}
	return rule{}
}

// declarationRules lower the variables themselves, once nothing else needs their types.
func declarationRules(name string) rule {
	if name == "tosa.variable" {
		return rule{replace: lowerVariable}
	}
	return rule{}
}

// memoryType returns the type of a variable's global, or nil if it refuses.
func (l *lowering) memoryType(variable *ir.Op) *ir.MemRefType {
	t := tosa.VariableType(variable)
	memory, err := ir.MemRef(t.Shape(), signless(t.Elem()), nil, nil)
	if err != nil || !ir.HasStaticShape(t) {
		l.refuse("no global can hold a variable of type '%v'", t)
		return nil
	}
	return memory
}

func lowerVariable(l *lowering) []*ir.Value {
	memory := l.memoryType(l.op)
	if memory == nil {
		return nil
	}
	initial := ir.Attr(ir.Unit)
	if given := l.op.Attr("initial_value"); given != nil {
		values, _ := given.(ir.ElementsAttr)
		if values != nil {
			values = tosa.SignlessValues(values)
		}
		if values == nil || values.Type() != ir.Type(ir.Must(ir.Tensor(memory.Shape(), memory.Elem(), nil))) {
			l.refuse("its initial value is not a tensor of its type")
			return nil
		}
		initial = values
	}
	l.Create(memref.Global, ir.Spec{Attrs: []ir.NamedAttr{
		ir.Named(ir.SymbolNameAttr, ir.Str(l.op.SymbolName())), ir.Named(ir.VisibilityAttr, ir.Str("private")),
		ir.Named("type", ir.TypeOf(memory)), ir.Named("initial_value", initial),
	}})
	return nil
}

// memory builds the memref of the variable that the operation names, or returns nil if it refuses.
func (l *lowering) memory() *ir.Value {
	t := l.memoryType(tosa.VariableOf(l.op, &l.symbols))
	if t == nil {
		return nil
	}
	name := ir.Named("name", ir.SymbolRef(l.op.Str("name")))
	return l.Create(memref.GetGlobal, ir.Spec{Types: []ir.Type{t}, Attrs: []ir.NamedAttr{name}}).Result(0)
}

func lowerRead(l *lowering) []*ir.Value {
	memory := l.memory()
	if memory == nil {
		return nil
	}
	copied := l.giveEach(shaped.Indexes(shapeOf(memory)...), nil, func([]*ir.Value) *ir.Value {
		return l.New(memref.Load, append([]*ir.Value{memory}, l.counters(len(shapeOf(memory)))...)...)
	})
	return []*ir.Value{l.castTo(copied, l.op.Type())}
}

func lowerWrite(l *lowering) []*ir.Value {
	memory := l.memory()
	if memory == nil {
		return nil
	}
	sizes := shaped.Indexes(shapeOf(memory)...)
	if contents := l.castTo(l.in[0], tensorOf(sizes, elemOf(l.in[0]))); contents != nil {
		l.loops(sizes, nil, func(at, _ []*ir.Value) []*ir.Value {
			l.Do(memref.Store, append([]*ir.Value{l.element(contents, at...), memory}, at...)...)
			return nil
		})
	}
	return nil
}
