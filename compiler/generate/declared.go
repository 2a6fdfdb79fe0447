package generate

import (
	"math/rand/v2"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// FromDeclarations returns a module whose function @test has a few operations of the dialects,
// leaving out those with regions or successors. It takes and returns builtin types: a value of a
// dialect's own type comes from one operation and goes to another. Reading it takes func and arith too.
func FromDeclarations(seed uint64, dialects ...*ir.Dialect) string {
	registry := ir.NewRegistry(slices.Concat(dialects, []*ir.Dialect{fn.Dialect, arith.Dialect})...)
	file, err := syntax.Parse([]byte("func.func @test() { return }"), syntax.Config{Registry: registry})
	if err != nil {
		panic(err)
	}
	m := newOpMaker(rand.New(rand.NewPCG(seed, 0)), file.Op.Body().First(), dialects, nil)
	for range oneOf(m.Rand, 1, 2, 2, 3, 4, 6, 8) {
		m.add(m.exit, nil)
	}
	for i := 0; i < len(m.made) && i < mostMade; i++ { // the list grows
		if v := m.made[i]; v.Unused() && !isBuiltin(v.Type()) {
			m.add(m.exit, v)
		}
	}
	m.finish()
	return string(syntax.Print(file.Op, syntax.PrintOptions{}))
}

// An opMaker adds operations to a function by trial and error. It guesses the operands, attributes
// and results from a declaration's constraints, and the operation's verifier judges the guess.
type opMaker struct {
	palette
	defs     []*ir.OpDef
	function *ir.Op
	exit     *ir.Op      // the terminator of the function's last block
	made     []*ir.Value // the results of the operations that it has added
}

// The effort that goes into one new operation, and how many values one function gets.
const (
	defsTried     = 12
	guessesForDef = 8
	mostMade      = 24
)

// newOpMaker returns a maker of the wanted operations of the dialects. A nil wanted takes all.
func newOpMaker(random *rand.Rand, function *ir.Op, dialects []*ir.Dialect, wanted func(*ir.OpDef) bool) *opMaker {
	m := &opMaker{palette: newPalette(random), function: function}
	for block := range function.Region(0).Blocks() {
		m.exit = block.Last()
	}
	for _, d := range dialects {
		for _, def := range d.Ops() {
			if isPlain(def) && (wanted == nil || wanted(def)) {
				m.defs = append(m.defs, def)
			}
		}
	}
	return m
}

// isPlain reports whether operands, attributes and result types are all that an operation needs.
func isPlain(def *ir.OpDef) bool {
	return len(def.Regions) == 0 && len(def.Successors) == 0 && len(def.Parents) == 0 && def.VerifySymbols == nil &&
		def.Traits&(ir.Terminator|ir.Symbol|ir.SizedResults) == 0 &&
		!slices.ContainsFunc(def.Operands, func(slot ir.Slot) bool { return slot.Sizes != "" })
}

// add puts a new operation before another, and returns it, or nil. Its first operand that can be is subject.
func (m *opMaker) add(before *ir.Op, subject *ir.Value) *ir.Op {
	defs := m.defs
	if subject != nil {
		defs = slices.DeleteFunc(slices.Clone(defs), func(def *ir.OpDef) bool {
			return !slices.ContainsFunc(def.Operands, func(slot ir.Slot) bool { return slot.Type.Match(subject.Type()) })
		})
	}
	for range min(defsTried, defsTried*len(defs)) {
		def := oneOf(m.Rand, defs...)
		for range guessesForDef {
			if op := m.guess(def, before, subject); op != nil {
				m.made = append(m.made, op.Results()...)
				return op
			}
		}
	}
	return nil
}

// interpose passes an operand of user through a new operation. If that changes its type, the
// function returns the new value instead.
func (m *opMaker) interpose(user *ir.Op) {
	if user.NumOperands() == 0 {
		return
	}
	i := m.IntN(user.NumOperands())
	old := user.Operand(i)
	if ir.IsIndex(old.Type()) || ir.IsMemRef(old.Type()) || old.Constant() != nil {
		return // accesses must stay in bounds, and some operands must be constants
	}
	if op := m.add(user, old); op != nil && op.NumResults() > 0 && op.Result(0).Type() == old.Type() {
		user.SetOperand(i, op.Result(0))
	}
}

// finish returns the new values that nothing uses, and gives the function its signature.
func (m *opMaker) finish() {
	results := m.exit.Operands()
	for _, v := range m.made {
		if isBuiltin(v.Type()) && (v.Unused() || m.IntN(4) == 0) {
			results = append(results, v)
		}
	}
	m.exit.SetOperands(results)
	m.function.SetSignature(m.function.Body().ArgTypes(), ir.TypesOf(results))
}

// guess returns a valid operation, or else nil and leaves the function as it was.
func (m *opMaker) guess(def *ir.OpDef, before *ir.Op, subject *ir.Value) *ir.Op {
	entry, previous := m.function.Body(), before.Prev()
	oldArgs := entry.NumArgs()
	if groups, ok := m.operands(def, before, subject); ok {
		if op := m.complete(def, before, groups); op != nil {
			return op
		}
	}
	for before.Prev() != previous {
		before.Prev().Erase()
	}
	entry.EraseArgs(func(arg *ir.Value) bool { return arg.Index() >= oldArgs })
	return nil
}

// operands returns a list of values for each slot. Their types tend to be like the first's.
func (m *opMaker) operands(def *ir.OpDef, before *ir.Op, subject *ir.Value) (groups [][]*ir.Value, ok bool) {
	var model ir.Type
	if subject != nil {
		model = subject.Type()
	}
	for _, slot := range def.Operands {
		n := 1
		switch slot.Arity {
		case ir.ZeroOrOne:
			n = m.IntN(2)
		case ir.Variadic:
			n = oneOf(m.Rand, 0, 1, 2, rankOf(model))
		}
		var group []*ir.Value
		for range n {
			var v *ir.Value
			if subject != nil && slot.Type.Match(subject.Type()) {
				v, subject = subject, nil
			} else if v = m.value(slot.Type, model, before); v == nil {
				return nil, false
			}
			if model == nil {
				model = v.Type()
			}
			group = append(group, v)
		}
		groups = append(groups, group)
	}
	return groups, true
}

// value finds or makes a value that meets a constraint, or returns nil. The model may be nil.
func (m *opMaker) value(c *ir.Constraint, model ir.Type, before *ir.Op) *ir.Value {
	t := m.typeFor(c, model)
	visible := slices.DeleteFunc(visibleAt(before), func(v *ir.Value) bool {
		return !c.Match(v.Type()) || model != nil && t != nil && v.Type() != t && isBuiltin(v.Type())
	})
	switch {
	case len(visible) > 0 && (t == nil || m.IntN(3) > 0):
		return visible[min(m.IntN(len(visible)), m.IntN(len(visible)))]
	case t == nil:
		return nil
	}
	if constant := m.constant(t); constant != nil && m.IntN(3) == 0 {
		return arith.NewConstant(ir.Before(before), constant)
	}
	if !isBuiltin(t) {
		return nil
	}
	return m.function.Body().AddArg(t, before.Loc)
}

// visibleAt returns values that an operation could use, the nearest first.
func visibleAt(op *ir.Op) (values []*ir.Value) {
	for ; op != nil && op.Block() != nil && !op.Has(ir.Isolated); op = op.Parent() {
		for earlier := op.Prev(); earlier != nil; earlier = earlier.Prev() {
			values = append(values, earlier.Results()...)
		}
		values = append(values, op.Block().Args()...)
	}
	return values
}

// complete guesses the attributes and the result types, and returns the operation if it is valid.
func (m *opMaker) complete(def *ir.OpDef, before *ir.Op, groups [][]*ir.Value) *ir.Op {
	var model ir.Type
	if operands := slices.Concat(groups...); len(operands) > 0 {
		model = operands[0].Type()
	}
	spec := ir.Spec{Groups: groups}
	for _, slot := range def.Attrs {
		needed := !slot.Optional && slot.Default == nil
		if slot.Name == ir.OperandSizesAttr || !needed && m.IntN(8) > 0 {
			continue
		}
		attr := m.attrFor(slot.Kind, model)
		if attr == nil && needed {
			return nil
		}
		if typed, ok := attr.(ir.TypedAttr); ok && model == nil {
			model = typed.Type()
		}
		if attr != nil {
			spec.Attrs = append(spec.Attrs, ir.Named(slot.Name, attr))
		}
	}
	for _, slot := range def.Results {
		t := m.typeFor(slot.Type, model)
		if t == nil {
			spec.Types = nil // perhaps a rule gives it
			break
		}
		spec.Types = append(spec.Types, t)
	}
	if op := insertIfValid(def, spec, before); op != nil || spec.Types == nil {
		return op
	}
	spec.Types = nil
	return insertIfValid(def, spec, before)
}

func insertIfValid(def *ir.OpDef, spec ir.Spec, before *ir.Op) *ir.Op {
	op, err := ir.TryNewOp(def, before.Loc, spec)
	ir.Before(before).Insert(op)
	if err != nil || ir.VerifyShallow(op) != nil {
		op.Erase()
		return nil
	}
	return op
}
