package syntax

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/internal/alias"
	"github.com/mlirtest/mlirtest/compiler/internal/sidetable"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// PrintOptions are mlir-opt's printing flags. The zero value gives its defaults.
type PrintOptions struct {
	ir.WriterOptions
	Generic        bool // --mlir-print-op-generic
	DebugInfo      bool // --mlir-print-debuginfo
	LocalScope     bool // --mlir-print-local-scope: no aliases, and names from the nearest isolated operation
	UniqueIDs      bool // --mlir-print-unique-ssa-ids
	SkipRegions    bool // --mlir-print-skip-regions
	ValueUsers     bool // --mlir-print-value-users
	NameLocs       bool // --mlir-use-nameloc-as-prefix
	AssumeVerified bool // without it the IR is verified first, and printed generically if it is invalid

	Resources []ResourceGroup // the file's external resources
}

// Print returns the text of an operation. For one with no parent that is a whole file, with
// aliases and a final newline.
func Print(op *ir.Op, options PrintOptions) []byte {
	pages := PrintPages(op, options)
	if len(pages) == 1 {
		return pages[0]
	}
	return slices.Concat(pages...)
}

// PrintPages is Print with the text in pieces, which saves copying a large one.
func PrintPages(op *ir.Op, options PrintOptions) [][]byte {
	p, root := newPrinter(op, options)
	defer p.names.Reset()
	p.nameValues(root, op == root)
	if op.Parent() != nil || options.LocalScope {
		p.op(op)
		return p.Pages()
	}
	p.aliases = alias.Use(p.Writer)
	p.op(op)
	p.Byte('\n')
	p.aliases.Finish()
	p.fileMetadata(options.Resources)
	return p.Pages()
}

// newPrinter returns a printer for op, and the operation within which values get their names.
func newPrinter(op *ir.Op, options PrintOptions) (p *Printer, root *ir.Op) {
	root = op
	for root.Parent() != nil && (!options.LocalScope || !root.Has(ir.Isolated)) {
		root = root.Parent()
	}
	if !options.Generic && !options.AssumeVerified && ir.Verify(root) != nil {
		options.Generic = true
	}
	return &Printer{Writer: &ir.Writer{Options: options.WriterOptions}, options: options, dialect: "builtin"}, root
}

// Describe returns an operation's text as diagnostics show it: generic if asked, with large
// constants left out.
func (o PrintOptions) Describe(op *ir.Op, generic bool) string {
	o.Generic, o.LocalScope, o.ElideElements = o.Generic || generic, true, ir.AtMost(16)
	return string(Print(op, o))
}

// Printer writes operations. An operation's Print hook gets one just after the operation's name.
type Printer struct {
	*ir.Writer
	options PrintOptions
	names   sidetable.Table[*ir.Value, valueName]
	namer   namer
	opIDs   map[*ir.Op]int // only with ValueUsers
	indent  int
	aliases *alias.Table // nil unless a whole file is printed
	isPart  bool         // it prints some of a block for printInParallel
	dialect string       // whose prefix is left out here
}

// Print writes each item in its usual form: strings as they are, and values, blocks, types,
// attributes and integers, alone or in slices with commas between them.
func (p *Printer) Print(items ...any) {
	for _, item := range items {
		switch item := item.(type) {
		case string:
			p.Str(item)
		case *ir.Value:
			p.Value(item)
		case []*ir.Value:
			p.Values(item)
		case *ir.Block:
			p.Block(item)
		case ir.Type:
			p.Type(item)
		case []ir.Type:
			p.Types(item)
		case ir.Attr:
			p.Attr(item)
		case int:
			p.Int(int64(item))
		case int64:
			p.Int(item)
		case []int64:
			p.Ints(item)
		default:
			panic("syntax: Printer.Print was given an item of a type that it does not know")
		}
	}
}

// Values writes "%a, %b".
func (p *Printer) Values(values []*ir.Value) {
	for i, v := range values {
		p.Comma(i)
		p.Value(v)
	}
}

// Block writes a block's label.
func (p *Printer) Block(b *ir.Block) {
	if b.Region() == nil {
		p.Str("^INVALIDBLOCK")
		return
	}
	p.Str("^bb").Int(int64(b.Index()))
}

// Edge writes "^bb1(%a, %b : i32, i32)", or the label alone if there are no values.
func (p *Printer) Edge(b *ir.Block, values []*ir.Value) {
	p.Block(b)
	if len(values) > 0 {
		p.Print("(", values, " : ", ir.TypesOf(values), ")")
	}
}

// Argument writes a region's argument as "%a: i32 {attrs}". Attrs may be nil.
func (p *Printer) Argument(v *ir.Value, attrs *ir.DictAttr) {
	p.Value(v)
	p.Str(": ").Type(v.Type())
	p.Attrs(attrs.All())
	p.ArgumentLoc(v)
}

// ArgumentLoc writes the location that follows a region's argument, if locations are shown.
func (p *Printer) ArgumentLoc(v *ir.Value) {
	if p.options.DebugInfo {
		p.Byte(' ').Loc(v.Loc())
	}
}

// OptionalArrow writes " -> " and the types, unless there are none.
func (p *Printer) OptionalArrow(types []ir.Type) {
	if len(types) > 0 {
		p.Str(" -> ").ResultTypes(types)
	}
}

// Attrs writes " {a = 1}", or nothing if there are no attributes.
func (p *Printer) Attrs(attrs []ir.NamedAttr) {
	if len(attrs) > 0 {
		p.Byte(' ').Dict(attrs)
	}
}

// AttrDict writes " {a = 1}" with the operation's attributes other than those named, if any.
func (p *Printer) AttrDict(op *ir.Op, elided ...string) { p.attrDict(op, " ", elided) }

// AttrDictWithKeyword is like AttrDict, with "attributes" before the brace.
func (p *Printer) AttrDictWithKeyword(op *ir.Op, elided ...string) {
	p.attrDict(op, " attributes ", elided)
}

func (p *Printer) attrDict(op *ir.Op, lead string, elided []string) {
	var buffer [8]ir.NamedAttr
	attrs := slices.DeleteFunc(op.AppendAttrs(buffer[:0]), func(a ir.NamedAttr) bool {
		return slices.Contains(elided, a.Name)
	})
	if len(attrs) > 0 {
		p.Str(lead).Dict(attrs)
	}
}

// Newline starts a line at the current indentation.
func (p *Printer) Newline() {
	p.Byte('\n')
	p.spaces()
}

// Indent changes the indentation by a number of levels.
func (p *Printer) Indent(levels int) { p.indent += 2 * levels }

func (p *Printer) spaces() {
	const blanks = "                                "
	for n := p.indent; n > 0; n -= len(blanks) {
		p.Str(blanks[:min(n, len(blanks))])
	}
}

// RegionStyle says which parts of a region's entry block to write.
type RegionStyle uint8

// The parts. The zero style writes neither the arguments nor the terminator.
const (
	ShowArgs RegionStyle = 1 << iota
	ShowTerminator
	showEmptyBlock
)

// TerminatorIf returns ShowTerminator if show is true, and otherwise the zero style.
func TerminatorIf(show bool) RegionStyle {
	if show {
		return ShowTerminator
	}
	return 0
}

// Region writes a region in braces.
func (p *Printer) Region(r *ir.Region, style RegionStyle) {
	if p.options.SkipRegions {
		p.Str("{...}")
		return
	}
	p.Str("{\n")
	outer := p.dialect
	p.dialect = r.Parent().Def.DefaultDialect
	for b := range r.Blocks() {
		if !b.IsEntry() || style&ShowArgs != 0 && b.NumArgs() > 0 || style&showEmptyBlock != 0 && b.Len() == 0 {
			p.blockHeader(b)
		}
		p.blockBody(b, !b.IsEntry() || style&ShowTerminator != 0)
	}
	p.dialect = outer
	p.Paginate()
	p.spaces()
	p.Byte('}')
}

func (p *Printer) blockHeader(b *ir.Block) {
	p.spaces()
	p.Block(b)
	if b.NumArgs() > 0 {
		p.Byte('(')
		for i, arg := range b.Args() {
			p.Comma(i)
			p.Argument(arg, nil)
		}
		p.Byte(')')
	}
	p.Byte(':')
	preds := b.Preds()
	switch {
	case len(preds) == 1:
		p.Str("  // pred: ")
	case len(preds) > 1:
		p.Str("  // ").Int(int64(len(preds))).Str(" preds: ")
		slices.SortFunc(preds, func(x, y *ir.Block) int { return x.Index() - y.Index() })
	case !b.IsEntry():
		p.Str("  // no predecessors")
	}
	for i, pred := range preds {
		p.Comma(i)
		p.Block(pred)
	}
	p.Byte('\n')
}

func (p *Printer) blockBody(b *ir.Block, terminator bool) {
	p.Indent(1)
	defer p.Indent(-1)
	if p.printInParallel(b) {
		return
	}
	if p.options.ValueUsers {
		p.argumentUsers(b)
	}
	for op := b.First(); op != nil; op = op.Next() {
		if terminator || op.Next() != nil || !op.Has(ir.Terminator) {
			p.op(op)
			p.Byte('\n')
		}
	}
}

func (p *Printer) op(op *ir.Op) {
	if p.namer.namesLate(op) {
		defer p.namer.forget(p.names.Len(), len(p.namer.spellings))
		p.namer.nameRegions(op)
	}
	p.Paginate().Reserve(p.indent)
	p.spaces()
	if op.NumResults() > 0 {
		p.resultNames(op)
		p.Str(" = ")
	}
	p.OpWithoutResults(op)
	if p.options.DebugInfo {
		p.Byte(' ').OpLoc(op.Loc)
	}
	if p.options.ValueUsers {
		p.resultUsers(op)
	}
}

// OpWithoutResults writes an operation from its name on.
func (p *Printer) OpWithoutResults(op *ir.Op) {
	if p.options.DebugInfo {
		p.aliases.VisitLoc(op.Loc, true)
	}
	def := op.Def
	// Types that are only compatible may pass for the same, but a format would show just one.
	if p.options.Generic || def.Format == "" && def.Syntax == nil || op.Has(ir.SameTypes) && !op.HasOneType() {
		p.GenericOp(op)
		return
	}
	name, n := def.Name, len(p.dialect)
	if n > 0 && len(name) > n && name[n] == '.' && name[:n] == p.dialect && !strings.Contains(name[n+1:], ".") {
		name = name[n+1:]
	}
	p.Str(name)
	if def.Format != "" {
		p.elements(op, formatOf(def).elements)
	} else {
		def.Syntax.(*Hooks).Print(p, op)
	}
}

// GenericOp writes an operation in the generic form, from its name on.
func (p *Printer) GenericOp(op *ir.Op) {
	p.Quoted(op.Name()).Byte('(')
	p.operandRange(op, 0, op.NumOperands())
	p.Byte(')')
	if op.NumSuccessors() > 0 {
		p.Byte('[')
		p.successors(op, 0)
		p.Byte(']')
	}
	p.aliases.Unvisited(func() { p.properties(op) })
	if regions := op.Regions(); len(regions) > 0 {
		p.Str(" (")
		for i, r := range regions {
			p.Comma(i)
			p.Region(r, ShowArgs|ShowTerminator|showEmptyBlock)
		}
		p.Byte(')')
	}
	var buffer [8]ir.Type
	types := buffer[:0]
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil {
			types = append(types, v.Type())
		} else {
			types = append(types, nil)
		}
	}
	for i := range op.NumResults() {
		types = append(types, op.Result(i).Type())
	}
	p.visitInOrder(op, types)
	p.Attrs(op.Discardable().All())
	p.Str(" : ")
	p.Signature(types[:op.NumOperands()], types[op.NumOperands():])
}

// visitInOrder numbers a generic operation's aliases in MLIR's order, which is not the text's.
func (p *Printer) visitInOrder(op *ir.Op, types []ir.Type) {
	for _, t := range types {
		if t != nil {
			p.aliases.Visit(t)
		}
	}
	var buffer [8]ir.NamedAttr
	for _, attr := range op.AppendAttrs(buffer[:0]) {
		p.aliases.Visit(attr.Value)
	}
}

func (p *Printer) properties(op *ir.Op) {
	var buffer [8]ir.NamedAttr
	if opaque := op.OpaqueProps(); opaque != nil {
		p.Str(" <").Attr(opaque).Byte('>')
	} else if props := op.AppendProps(buffer[:0]); len(props) > 0 {
		p.Str(" <").Dict(props).Byte('>')
	}
}

func (p *Printer) operandRange(op *ir.Op, start, n int) {
	for i := range n {
		p.Comma(i)
		p.Value(op.Operand(start + i))
	}
}

func (p *Printer) successors(op *ir.Op, from int) {
	for i := from; i < op.NumSuccessors(); i++ {
		p.Comma(i - from)
		p.Block(op.Successor(i))
	}
}
