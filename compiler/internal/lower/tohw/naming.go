package tohw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/arith"
	"github.com/mlirtest/mlirtest/compiler/dialect/index"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// template is what the instances of one module share.
type template struct {
	stem   string // of their names
	module *ir.SymbolRefAttr
	ports  *hw.ModuleType
}

// templateOf returns the template for a unit. A new module goes just before user.
func (l *lowering) templateOf(user, op *ir.Op) *template {
	kind := unitKind{def: op.Def, signature: ir.Func(op.OperandTypes(), op.ResultTypes())}
	fits := copy(kind.props[:], op.Props()) == len(op.Props())
	if known := l.kinds[kind]; known != nil && fits {
		return known
	}
	if op.Is(handshake.Instance) {
		target := handshake.Target(op)
		l.kinds[kind] = &template{target.Root, target, circuitType(l.symbols.Lookup(op, target))}
	} else {
		module := l.namedModule(user, op)
		l.kinds[kind] = &template{stemOf(op), ir.SymbolRef(module.SymbolName()), hw.TypeOf(module)}
	}
	return l.kinds[kind]
}

// unitKind is all that a unit's module depends on. It is quicker to work out than the module's name.
type unitKind struct {
	def       *ir.OpDef
	signature ir.Type
	props     [4]ir.Attr
}

// namedModule returns the one module for all kinds of unit with op's name and ports.
func (l *lowering) namedModule(user, op *ir.Op) *ir.Op {
	name, u := moduleName(op), unitOf(op)
	inputNames, outputNames := portNames(op)
	t := moduleType(inputNames, op.OperandTypes(), u.clocked, outputNames, op.ResultTypes())
	key := fmt.Sprint(name, " ", t.ID())
	if op.Is(handshake.Memory) {
		key += handshake.MemRefOf(op).String()
		if contents := handshake.ContentsOf(op); contents != nil {
			key += fmt.Sprint(" ", contents.ID())
		}
	}
	if l.units[key] == nil {
		b := ir.Before(user)
		b.Loc = op.Loc
		l.units[key] = hw.NewModule(b, hw.Module, l.names.claim(name), t)
		buildUnit(l.units[key], op, u)
	}
	return l.units[key]
}

// symbolNames holds the names of a module's symbols. Each maps to the next number to try after it.
type symbolNames map[string]int

func namesIn(module *ir.Op) symbolNames {
	names := symbolNames{}
	for op := range module.Body().Ops() {
		names[op.SymbolName()] = 0
	}
	return names
}

// claim returns the wanted name, with a number if it is taken.
func (n symbolNames) claim(wanted string) string {
	for name := wanted; ; n[wanted]++ {
		if _, taken := n[name]; !taken {
			n[name] = 0
			return name
		}
		name = fmt.Sprint(wanted, "_", n[wanted])
	}
}

func stemOf(op *ir.Op) string { return strings.ReplaceAll(op.Name(), ".", "_") }

// moduleName spells out a unit's kind, types and parameters, as CIRCT does.
func moduleName(op *ir.Op) string {
	name := stemOf(op)
	if value := ir.FindAttrAs[*ir.IntAttr](op, "value"); value != nil {
		name += "_c" + value.Value.Text(!ir.IsUnsignedInt(value.Type()))
	}
	if op.NumOperands() > 0 {
		name += "_in" + typeNames(op.OperandTypes())
	}
	if op.NumResults() > 0 {
		name += "_out" + typeNames(op.ResultTypes())
	}
	switch op.Def {
	case handshake.Memory:
		name += fmt.Sprint("_id", op.FindInt("id"))
	case arith.CmpI:
		name += "_" + caseName(op, "predicate")
	case index.Cmp:
		name += "_" + caseName(op, "pred")
	case handshake.Buffer:
		name += fmt.Sprintf("_%dslots_%v", op.FindInt("slots"), handshake.KindOf(op))
		if op.FindAttr("initValues") != nil {
			name += "_init"
		}
		for _, n := range op.Ints("initValues") {
			name += fmt.Sprint("_", n)
		}
	}
	if isControl(op) {
		name += fmt.Sprintf("_%dins_%douts_ctrl", op.NumOperands(), op.NumResults())
	}
	return name
}

func caseName(op *ir.Op, attr string) string {
	return op.Def.Attrs[op.Def.AttrIndex(attr)].Kind.Enum.Name(op.FindInt(attr))
}

func typeNames(types []ir.Type) string {
	var names strings.Builder
	for _, t := range types {
		switch t := t.(type) {
		case *ir.NoneType:
			names.WriteString("_none")
		case *ir.TupleType:
			names.WriteString("_tuple" + typeNames(t.Elems.Slice()))
		case *hw.StructType:
			names.WriteString("_struct")
			for i, field := range t.Names.All() {
				names.WriteString("_" + field + typeNames([]ir.Type{t.Types.At(i)}))
			}
		default:
			sign := "_ui"
			if ir.IsSignedInt(t) {
				sign = "_si"
			}
			fmt.Fprint(&names, sign, ir.BitWidth(t))
		}
	}
	return names.String()
}

// isControl reports whether a unit only routes control tokens.
func isControl(op *ir.Op) bool {
	switch op.Def {
	case handshake.Sink:
		return handshake.IsControl(op.Operand(0).Type())
	case handshake.Buffer, handshake.Fork, handshake.LazyFork, handshake.Merge, handshake.ControlMerge, handshake.Mux,
		handshake.Br, handshake.CondBr, handshake.Source, handshake.Join:
		return handshake.IsControl(op.Type())
	}
	return false
}

func portNames(op *ir.Op) (inputs, outputs []string) {
	numbered := handshake.Numbered
	inputs, outputs = numbered("in", op.NumOperands()), numbered("out", op.NumResults())
	addresses := op.NumResults() - 1
	switch op.Def {
	case handshake.Constant:
		inputs = []string{"ctrl"}
	case handshake.Mux:
		inputs = slices.Insert(inputs, 0, "select")
	case handshake.ControlMerge:
		outputs = []string{"dataOut", "index"}
	case handshake.CondBr:
		return []string{"cond", "data"}, []string{"outTrue", "outFalse"}
	case handshake.Load:
		return append(numbered("addrIn", addresses), "dataFromMem", "ctrl"), slices.Insert(numbered("addrOut", addresses), 0, "dataOut")
	case handshake.Store:
		return append(numbered("addrIn", addresses), "dataIn", "ctrl"), slices.Insert(numbered("addrOut", addresses), 0, "dataToMem")
	case handshake.Memory:
		loads, stores := handshake.PortsOf(op)
		for i, port := range loads {
			inputs[port.Address], outputs[port.Data], outputs[port.Done] = fmt.Sprint("ldAddr", i), fmt.Sprint("ldData", i), fmt.Sprint("ldDone", i)
		}
		for i, port := range stores {
			inputs[port.Address], inputs[port.Data], outputs[port.Done] = fmt.Sprint("stAddr", i), fmt.Sprint("stData", i), fmt.Sprint("stDone", i)
		}
	}
	return inputs, outputs
}
