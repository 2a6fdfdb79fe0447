package syntax

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// Ref is a use of a value by name, such as %0#1, whose type is not known yet.
type Ref struct {
	Name   string // with the percent sign
	Number int
	Pos    Pos
}

// binding is a name for a value, or for count results that start with it.
type binding struct {
	name  string
	value *ir.Value
	count int
	pos   Pos
}

type forwardKey struct {
	name   string
	number int
}

// AtOperand reports whether a value's name comes next.
func (p *Parser) AtOperand() bool { return p.tok.Kind == ValueIdent }

// atNextOp reports whether a line starts here with the results of an operation, as in "%a:2, %b =".
// An optional operand at the end of the line before must not take them.
func (p *Parser) atNextOp() bool {
	if !strings.HasSuffix(strings.TrimRight(p.src[:p.Pos()], " \t"), "\n") {
		return false
	}
	defer p.Seek(p.Pos())
	for p.AtOperand() || p.tok.Kind == IntLit || p.At(":") || p.At(",") {
		p.next()
	}
	return p.At("=")
}

// Operand consumes a value's name.
func (p *Parser) Operand() Ref { return p.operand(true) }

func (p *Parser) operand(allowNumber bool) Ref {
	if !p.AtOperand() {
		p.wrongToken("expected SSA operand")
	}
	ref := Ref{Name: p.tok.Text, Pos: p.tok.Pos}
	p.next()
	if p.tok.Kind != HashIdent {
		return ref
	}
	if !allowNumber {
		p.failHere("result number not allowed in argument list")
	}
	number, err := strconv.ParseUint(p.tok.Text[1:], 10, 32)
	if err != nil {
		p.failHere("invalid SSA value result number")
	}
	p.next()
	ref.Number = int(number)
	return ref
}

// Operands consumes a list of values' names. Even a Bare one may be empty.
func (p *Parser) Operands(d Delimiter) []Ref { return p.appendOperands(nil, d) }

func (p *Parser) appendOperands(refs []Ref, d Delimiter) []Ref {
	if d != Bare || p.AtOperand() {
		p.ListIn(d, " in operand list", func() { refs = append(refs, p.Operand()) })
	}
	return refs
}

// Resolve returns the value that a name stands for, which must have type t. It may be defined later.
func (p *Parser) Resolve(ref Ref, t ir.Type) *ir.Value {
	known, defined := p.lookup(ref)
	switch {
	case known.value == nil && defined:
		p.fail(ref.Pos, "reference to invalid result number")
	case known.value == nil:
		known = binding{name: ref.Name, value: ir.Placeholder(t, ir.Loc{}), pos: ref.Pos}
		put(&p.forward, forwardKey{ref.Name, ref.Number}, known)
	case known.value.Type() != t:
		p.Abort(ir.Errorf(p.Loc(ref.Pos), "use of value '%s' expects different type than prior uses: '%v' vs '%v'",
			ref.Name, t, known.value.Type()).Note(p.Loc(known.pos), "prior use here"))
	}
	return known.value
}

// lookup returns the value or the placeholder for a reference, and whether its name is defined.
func (p *Parser) lookup(ref Ref) (found binding, defined bool) {
	if b := p.bound(ref.Name, hashstack.Hash(ref.Name)); b != nil {
		found = *b
		if ref.Number < found.count {
			if ref.Number > 0 {
				found.value = found.value.Op().Result(found.value.Index() + ref.Number)
			}
			return found, true
		}
		defined = true
	}
	return p.forward[forwardKey{ref.Name, ref.Number}], defined
}

// ResolveAll resolves each name with the type at the same position. Pos is for a wrong count.
func (p *Parser) ResolveAll(refs []Ref, types []ir.Type, pos Pos) []*ir.Value {
	return p.appendResolved(nil, refs, types, pos)
}

func (p *Parser) appendResolved(values []*ir.Value, refs []Ref, types []ir.Type, pos Pos) []*ir.Value {
	if len(refs) != len(types) {
		p.failCounts(pos, len(refs), len(types))
	}
	for i, ref := range refs {
		values = append(values, p.Resolve(ref, types[i]))
	}
	return values
}

func (p *Parser) failCounts(pos Pos, operands, types int) {
	p.Fail(pos, "number of operands and types do not match: got %d operands and %d types", operands, types)
}

// ResolveAs resolves each name with the one type t.
func (p *Parser) ResolveAs(refs []Ref, t ir.Type) []*ir.Value {
	values := make([]*ir.Value, len(refs))
	for i, ref := range refs {
		values[i] = p.Resolve(ref, t)
	}
	return values
}

func (p *Parser) define(b binding) {
	hash := hashstack.Hash(b.name)
	if earlier := p.bound(b.name, hash); earlier != nil {
		p.Abort(ir.Errorf(p.Loc(b.pos), "redefinition of SSA value '%s'", b.name).
			Note(p.Loc(earlier.pos), "previously defined here"))
	}
	for number := 0; number < b.count && len(p.forward) > 0; number++ {
		key, v := forwardKey{b.name, number}, b.value
		used, ok := p.forward[key]
		if !ok {
			continue
		}
		if number > 0 {
			v = v.Op().Result(v.Index() + number)
		}
		if v.Type() != used.value.Type() {
			p.Abort(ir.Errorf(p.Loc(b.pos), "definition of SSA value '%s#%d' has type '%v'", b.name, number, v.Type()).
				Note(p.Loc(used.pos), "previously used here with type '%v'", used.value.Type()))
		}
		used.value.ReplaceUses(v)
		delete(p.forward, key)
	}
	p.bindings.Push(hash, b)
}

// bound returns the binding of a visible name, or nil.
func (p *Parser) bound(name string, hash uint64) *binding {
	for _, b := range p.bindings.Candidates(hash) {
		if b.name == name {
			return b
		}
	}
	return nil
}

func (p *Parser) checkValuesDefined() {
	var uses []Pos
	for _, use := range p.forward {
		uses = append(uses, use.pos)
	}
	p.failAtEach(uses, "use of undeclared SSA value name")
}

// failAtEach reports the same error at each position, in order. It returns if there are none.
func (p *Parser) failAtEach(positions []Pos, message string) {
	if len(positions) == 0 {
		return
	}
	slices.Sort(positions)
	errs := make([]error, len(positions))
	for i, pos := range positions {
		errs[i] = ir.Errorf(p.Loc(pos), "%s", message)
	}
	p.Abort(errs...)
}
