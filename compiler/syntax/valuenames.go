package syntax

import (
	"fmt"
	"strconv"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/grow"
	"github.com/mlirtest/mlirtest/internal/hashstack"
)

// valueName is how a value is written. Neighbouring results form a group, as in %name:2, whose
// members are %name#0 and %name#1.
type valueName struct {
	number        int32 // or if negative, the complement of its name's position in spellings
	member, group int32 // its position in its group, and the group's size
}

type nameCounters struct{ value, argument, conflict int32 }

// namer gives out names as MLIR does: a region's own values first, then those of the regions
// inside it, last one first, each of which starts again from the same counters.
type namer struct {
	*Printer
	nameCounters
	taken     hashstack.Stack[string]
	spellings []string
	scratch   []byte

	// late is the region, if any, whose isolated operations get their names just before they are
	// printed. That keeps the table small and each function in the cache.
	late *ir.Region
}

// forget drops all but the first values and spellings.
func (n *namer) forget(values, spellings int) {
	n.names.Truncate(values)
	n.spellings = n.spellings[:spellings]
}

// nameValues names what is in root. Whole says that all of root is about to be printed.
func (p *Printer) nameValues(root *ir.Op, whole bool) {
	n := &p.namer
	n.Printer = p
	if whole && root.Is(ir.Module) && !p.options.Generic && !p.options.UniqueIDs {
		n.late = root.Region(0)
	}
	n.nameResults(root)
	n.nameCounters = nameCounters{} // the root's own results do not count within it
	if p.options.Generic || p.options.UniqueIDs {
		n.value = min(int32(root.NumResults()), 1)
	}
	n.nameRegions(root)
}

func (n *namer) namesLate(op *ir.Op) bool {
	return op.Has(ir.Isolated) && n.late != nil && op.ParentRegion() == n.late
}

func (n *namer) nameRegions(op *ir.Op) {
	regions := op.Regions()
	for i := len(regions) - 1; i >= 0; i-- {
		n.nameRegion(regions[i])
	}
}

func (n *namer) nameRegion(r *ir.Region) {
	counters, taken := n.nameCounters, n.taken.Len()
	if hook := r.Parent().Def.NameValue; hook != nil && !n.options.Generic && !r.Empty() {
		for _, arg := range r.Entry().Args() {
			if name := hook(arg); name != "" {
				n.give(arg, name, 1)
			}
		}
	}
	var holders []*ir.Op
	for b := range r.Blocks() {
		for _, arg := range b.Args() {
			n.nameArgument(arg)
		}
		for op := b.First(); op != nil; op = op.Next() {
			n.nameResults(op)
			if len(op.Regions()) > 0 {
				holders = append(holders, op)
			}
		}
	}
	for i := len(holders) - 1; i >= 0; i-- {
		if !n.namesLate(holders[i]) {
			n.nameRegions(holders[i])
		}
	}
	if r == n.late {
		return // its names stay taken
	}
	n.taken.Truncate(taken)
	if !n.options.Generic && !n.options.UniqueIDs {
		n.nameCounters = counters
	}
}

func (n *namer) nameArgument(arg *ir.Value) {
	if n.names.Has(arg) {
		return
	}
	name := ""
	if arg.Block().IsEntry() {
		n.scratch = strconv.AppendInt(append(n.scratch[:0], "arg"...), int64(n.argument), 10)
		name = string(n.scratch)
		n.argument++
	}
	n.give(arg, name, 1)
}

func (n *namer) nameResults(op *ir.Op) {
	if n.options.ValueUsers && op.NumResults() == 0 {
		if n.opIDs == nil {
			n.opIDs = map[*ir.Op]int{}
		}
		n.opIDs[op] = int(n.value)
		n.value++
	}
	hook := op.Def.NameValue
	if n.options.Generic {
		hook = nil
	}
	// Each named result starts a group, and so does the first.
	start, name := 0, ""
	for i := 0; hook != nil && i < op.NumResults(); i++ {
		next := hook(op.Result(i))
		if next != "" && i > 0 {
			n.give(op.Result(start), name, i-start)
		}
		if next != "" {
			start, name = i, next
		}
	}
	if op.NumResults() > 0 {
		n.give(op.Result(start), name, op.NumResults()-start)
	}
}

// give names a group of values that starts with first. An empty name numbers it.
func (n *namer) give(first *ir.Value, name string, group int) {
	if n.options.NameLocs {
		if loc, ok := first.Loc().Find(ir.LocName); ok {
			name = loc.Name()
		}
	}
	entry := valueName{group: int32(group)}
	if name == "" {
		entry.number = n.value
		n.value++
	} else {
		entry.number = ^int32(len(n.spellings))
		n.spellings = grow.Append(n.spellings, n.unique(sanitizeName(name)))
	}
	n.names.Set(first, entry)
	for entry.member = 1; entry.member < entry.group; entry.member++ {
		n.names.Set(first.Op().Result(first.Index()+int(entry.member)), entry)
	}
}

func (n *namer) unique(name string) string {
	unique := name
	for ; !n.take(unique); n.conflict++ {
		n.scratch = strconv.AppendInt(append(append(n.scratch[:0], name...), '_'), int64(n.conflict), 10)
		unique = string(n.scratch)
	}
	return unique
}

// take claims a name, and reports false if a visible value has it.
func (n *namer) take(name string) bool {
	hash := hashstack.Hash(name)
	for _, other := range n.taken.Candidates(hash) {
		if *other == name {
			return false
		}
	}
	n.taken.Push(hash, name)
	return true
}

// sanitizeName makes a name that the lexer takes and that no numbered value can have.
func sanitizeName(name string) string {
	var clean []byte
	if ascii.IsDigit(name[0]) {
		clean = []byte{'_'}
	}
	for i := range len(name) {
		c := name[i]
		plain := ascii.IsWord(c) || c == '$' || c == '.' || c == '-'
		if !plain && clean == nil {
			clean = append(make([]byte, 0, len(name)+8), name[:i]...)
		}
		switch {
		case clean == nil:
		case plain:
			clean = append(clean, c)
		case c == ' ':
			clean = append(clean, '_')
		default:
			clean = fmt.Appendf(clean, "%X", c)
		}
	}
	if clean == nil {
		return name
	}
	return string(clean)
}

// Value writes a value's name.
func (p *Printer) Value(v *ir.Value) {
	if v == nil {
		p.Str("<<NULL VALUE>>")
		return
	}
	name, ok := p.names.Lookup(v)
	if !ok {
		p.Str("<<UNKNOWN SSA VALUE>>")
		return
	}
	p.groupName(name)
	if name.group > 1 {
		p.Byte('#').Int(int64(name.member))
	}
}

func (p *Printer) groupName(name valueName) {
	p.Byte('%')
	if name.number < 0 {
		p.Str(p.namer.spellings[^name.number])
	} else {
		p.Int(int64(name.number))
	}
}

func (p *Printer) resultNames(op *ir.Op) {
	for i := 0; i < op.NumResults(); {
		name := p.names.Get(op.Result(i))
		p.Comma(i)
		p.groupName(name)
		if name.group > 1 {
			p.Byte(':').Int(int64(name.group))
		}
		i += int(name.group)
	}
}
