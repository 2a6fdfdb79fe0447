// Package tohw turns Handshake circuits into hardware modules. Each kind of unit becomes a module of
// its own, and each value a channel with valid and ready signals.
package tohw

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/dialect/memref"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/esi"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/handshake"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/hw"
	"github.com/mlirtest/mlirtest/compiler/internal/dialect/seq"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
)

// Pass is --lower-handshake-to-hw.
var Pass = &pass.Def{
	Name:    "lower-handshake-to-hw",
	Title:   "HandshakeToHW",
	Summary: "Turn Handshake circuits into hw, comb, seq and esi",
	On:      "builtin.module",
	Run: func(r *pass.Run, module *ir.Op) error {
		l := &lowering{
			kinds: map[unitKind]*template{}, units: map[string]*ir.Op{}, contained: map[*ir.Op]bool{},
			names: namesIn(module),
		}
		circuits := circuitsIn(module)
		for _, circuit := range circuits {
			if err := l.check(circuit); err != nil {
				return err
			}
		}
		for _, circuit := range circuits {
			if err := r.Context.Err(); err != nil {
				return err
			}
			l.lowerCircuit(circuit)
		}
		redirectInstances(module, circuits)
		for _, circuit := range circuits {
			circuit.Erase()
		}
		dropGlobals(module)
		return nil
	},
}

type lowering struct {
	symbols   ir.Symbols
	kinds     map[unitKind]*template
	units     map[string]*ir.Op // the modules of units, by name and ports
	names     symbolNames
	contained map[*ir.Op]bool // for each circuit that check has seen, whether it is still inside
}

func circuitsIn(module *ir.Op) []*ir.Op {
	return slices.DeleteFunc(slices.Collect(module.Body().Ops()), func(op *ir.Op) bool { return !op.Is(handshake.Func) })
}

// check says why a circuit, or one that it has an instance of, cannot be hardware.
func (l *lowering) check(circuit *ir.Op) error {
	if _, seen := l.contained[circuit]; seen {
		return nil
	}
	l.contained[circuit] = true
	defer func() { l.contained[circuit] = false }()
	if err := checkUses(circuit); err != nil {
		return errors.Join(err, circuit.PlainErrorf("HandshakeToHW: failed to verify that all values are used exactly once. "+
			"Remember to run the fork/sink materialization pass before HW lowering."))
	}
	if err := checkUnits(circuit); err != nil {
		return errors.Join(err, circuit.Errorf("error during conversion"))
	}
	for op := range circuit.Region(0).Ops() {
		if !op.Is(handshake.Instance) {
			continue
		}
		inner := l.symbols.Lookup(op, handshake.Target(op))
		if l.contained[inner] {
			return op.Errorf("is recursive, and so has no hardware")
		}
		if err := l.check(inner); err != nil {
			return err
		}
	}
	return nil
}

func checkUses(circuit *ir.Op) error {
	check := func(owner *ir.Op, what string, values []*ir.Value) error {
		for i, v := range values {
			switch {
			case ir.IsMemRef(v.Type()): // no channel, and refused later
			case v.Unused():
				return owner.Errorf("%s %d has no uses.", what, i)
			case !v.HasOneUse():
				return owner.Errorf("%s %d has multiple uses.", what, i)
			}
		}
		return nil
	}
	if circuit.Body() == nil {
		return nil
	}
	for op := range circuit.Body().Ops() {
		if err := check(op, "result", op.Results()); err != nil {
			return err
		}
	}
	return check(circuit, "argument", circuit.Body().Args())
}

// checkUnits names an operation that the user wrote, rather than the forks and buffers around it.
func checkUnits(circuit *ir.Op) error {
	const illegal = "failed to legalize operation '%s' that was explicitly marked illegal: %s"
	for op := range circuit.Region(0).Ops() {
		switch {
		case op.Is(handshake.ExtMemory):
			return op.PlainErrorf(illegal, op.Name(), "run --handshake-lower-extmem-to-hw first")
		case op.Is(handshake.Buffer) && op.Int("slots") > handshake.MaxBufferSize:
			return op.PlainErrorf(illegal, op.Name(), fmt.Sprintf("it has more than the limit of %d slots", handshake.MaxBufferSize))
		case op.Is(handshake.Memory) && handshake.MemRefOf(op).Shape()[0] > maxMemorySize:
			return op.PlainErrorf(illegal, op.Name(), fmt.Sprintf("it has more than the limit of %d elements", maxMemorySize))
		case !op.Is(handshake.Return) && !op.Is(handshake.Instance) && unitOf(op).build == nil:
			return op.PlainErrorf(illegal, op.Name(), "it has no hardware")
		}
	}
	noWires := func(op *ir.Op, types ...ir.Type) error {
		for _, t := range types {
			if !hasWires(handshake.Payload(t)) {
				return op.Errorf("has no hardware for the type '%v'", t)
			}
		}
		return nil
	}
	inputs, results := circuit.Signature()
	for op := range circuit.Region(0).Ops() {
		if !op.Is(handshake.Buffer) && !op.Is(handshake.Fork) {
			if err := noWires(op, op.ResultTypes()...); err != nil {
				return err
			}
		}
		if op.Is(handshake.Memory) {
			if err := noWires(op, handshake.MemRefOf(op).Elem()); err != nil {
				return err
			}
		}
	}
	return noWires(circuit, slices.Concat(inputs, results)...)
}

func hasWires(payload ir.Type) bool {
	if s, ok := payload.(*hw.StructType); ok {
		return !slices.ContainsFunc(s.Types.Slice(), func(t ir.Type) bool { return !hasWires(t) })
	}
	return ir.IsInt(payload)
}

func channelOf(t ir.Type) ir.Type { return esi.Channel(handshake.Payload(t)) }

// moduleType returns the ports for channels with these names and types.
func moduleType(inputNames []string, inputs []ir.Type, clocked bool, outputNames []string, outputs []ir.Type) *hw.ModuleType {
	var ports []hw.Port
	for i, t := range inputs {
		ports = append(ports, hw.Port{Name: inputNames[i], Type: channelOf(t)})
	}
	if clocked {
		ports = append(ports, hw.Port{Name: "clock", Type: seq.Clock()}, hw.Port{Name: "reset", Type: ir.I1})
	}
	for i, t := range outputs {
		ports = append(ports, hw.Port{Name: outputNames[i], Type: channelOf(t), Output: true})
	}
	return hw.ModuleOf(ports)
}

func circuitType(circuit *ir.Op) *hw.ModuleType {
	inputs, results := circuit.Signature()
	return moduleType(handshake.PortNames(circuit, handshake.ArgNamesAttr), inputs, true,
		handshake.PortNames(circuit, handshake.ResultNamesAttr), results)
}

// lowerCircuit puts a circuit's module before it, after those of the units that are new.
func (l *lowering) lowerCircuit(circuit *ir.Op) {
	def := hw.Module
	if circuit.Body() == nil {
		def = hw.ExternModule
	}
	module := hw.NewModule(ir.Before(circuit), def, circuit.SymbolName(), circuitType(circuit))
	module.SetAttr(ir.VisibilityAttr, circuit.Attr(ir.VisibilityAttr))
	if def == hw.ExternModule {
		return
	}
	body, inputs := circuit.Body(), module.Body().Args()
	units := make([]*template, 0, body.Len()) // found while the operands still have their types
	for op := range body.Ops() {
		if !op.Is(handshake.Return) {
			units = append(units, l.templateOf(module, op))
		}
	}
	for i, arg := range body.Args() {
		arg.ReplaceUses(inputs[i])
	}
	clocking, counts := inputs[body.NumArgs():], map[string]int{}
	module.Body().Splice(body, nil)
	for op := range module.Body().Ops() {
		if op.Is(handshake.Return) {
			ir.Before(op).Do(hw.Output, op.Operands()...)
			op.Erase()
			break
		}
		unit := units[0]
		name := unit.stem + strconv.Itoa(counts[unit.stem])
		if op.FindAttr(handshake.IDAttr) != nil {
			name = fmt.Sprint(unit.stem, "_id", op.FindInt(handshake.IDAttr))
		}
		counts[unit.stem]++
		if unit.ports.Inputs.Len() > op.NumOperands() {
			op.SetOperands(append(op.Operands(), clocking...))
		}
		hw.MakeInstance(op, name, unit.module, unit.ports)
		units = units[1:]
	}
}

// dropGlobals erases the globals that nothing gets, since circuits have their own copies.
func dropGlobals(module *ir.Op) {
	globals := slices.DeleteFunc(slices.Collect(module.Body().Ops()), func(op *ir.Op) bool { return !op.Is(memref.Global) })
	if len(globals) == 0 {
		return
	}
	needed := map[string]bool{}
	for op := range module.All() {
		for ref := range op.SymbolRefs() {
			needed[ref.Root] = true
		}
	}
	for _, global := range globals {
		if !needed[global.SymbolName()] {
			global.Erase()
		}
	}
}

// redirectInstances makes hardware that refers to a circuit refer to its module.
func redirectInstances(module *ir.Op, circuits []*ir.Op) {
	types, standsFor := map[string]*hw.ModuleType{}, map[ir.Attr]ir.Attr{}
	for _, circuit := range circuits {
		types[circuit.SymbolName()] = circuitType(circuit)
		if standIn := circuit.FindAttr(standInAttr); standIn != nil {
			standsFor[standIn] = ir.SymbolRef(circuit.SymbolName())
		}
	}
	module.Walk(func(op *ir.Op) {
		switch {
		case op.Is(handshake.ESIInstance) && types[handshake.Target(op).Root] != nil:
			target, inputs := handshake.Target(op).Root, append(op.Group("inputs"), op.Get("clk"), op.Get("rst"))
			op.ReplaceUses(hw.NewInstance(ir.Before(op), op.FindStr("instName"), target, types[target], inputs).Results()...)
			op.Erase()
		case op.Is(hw.Instance) && standsFor[hw.Target(op)] != nil:
			op.SetAttr("moduleName", standsFor[hw.Target(op)])
		case op.Is(hw.ExternModule) && standsFor[ir.SymbolRef(op.SymbolName())] != nil:
			op.Erase()
		}
	})
}
