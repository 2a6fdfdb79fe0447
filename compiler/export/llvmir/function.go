package llvmir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/cf"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// body is the export of one function's blocks.
type body struct {
	*exporter
	values map[*ir.Value]string
	nodes  map[*ir.Block]*node
	order  []*node
	next   int // the number of the next value or block with no name

	subprogram *record.Attr // nil without debug information
}

// node is a basic block of the output.
type node struct {
	block    *ir.Block // nil for a detour
	label    string
	incoming []edge
	targets  []*node

	lastSource *node // whose terminator gave the latest of incoming
}

type edge struct {
	from *node
	args []*ir.Value
}

func (e *exporter) function(op *ir.Op) {
	t, w := llvm.TypeOfFunc(op), paragraph(&e.functions)
	b := &body{exporter: e, values: map[*ir.Value]string{}, nodes: map[*ir.Block]*node{}, subprogram: llvm.Subprogram(op)}
	var described string
	if b.subprogram != nil {
		described = " !dbg " + e.debugNode(b.subprogram)
	}
	params := mapped(t.Params.Slice(), e.typ)
	for i := range params {
		params[i] += e.parameterAttributes(op.DictAt(ir.ArgAttrsAttr, i))
		if op.Body() != nil {
			b.number(op.Body().Arg(i))
			params[i] += " " + b.values[op.Body().Arg(i)]
		}
	}
	attributes := e.functionAttributes(op)
	group := e.group(attributes)
	if keywords := slices.DeleteFunc(attributes, func(a string) bool { return a[0] == '"' }); len(keywords) > 0 {
		line(w, "; Function Attrs: ", strings.Join(keywords, " "))
	}
	w.Str(cmp.Or(when(op.Body() == nil, "declare"+described), "define")).Str(strings.TrimRight(" "+linkage(op), " ")).Str(convention(op))
	w.Str(e.parameterAttributes(op.DictAt(ir.ResultAttrsAttr, 0))).Byte(' ').Str(e.typ(t.Result)).Byte(' ')
	w.Str(identifier("@", op.SymbolName())).Str(parameterList(params, t.Variadic)).Str(strings.TrimRight(" "+unnamedAddr(op), " "))
	w.Str(group).Str(e.placement(op, " "))
	if collector := op.Str("garbageCollector"); collector != "" {
		w.Str(" gc ").Quoted(collector)
	}
	if op.Body() == nil {
		w.Byte('\n')
		return
	}
	if personality := ir.AttrAs[*ir.SymbolRefAttr](op, "personality"); personality != nil {
		w.Str(" personality ptr ").Str(e.defined(personality))
	}
	w.Str(described)
	if op.Attr("function_entry_count") != nil {
		w.Str(" !prof ").Str(e.node(metaString("function_entry_count"), "i64 "+decimal(op.Int("function_entry_count"))))
	}
	line(w, " {")
	b.connect(op.Region(0))
	b.numberAll()
	for _, n := range b.order {
		b.block(n)
	}
	line(w, "}")
}

// defined returns the name of a symbol that no verifier has looked up.
func (e *exporter) defined(ref *ir.SymbolRefAttr) string {
	if e.symbols.Lookup(e.at, ref) == nil {
		e.refuse("%v is not defined", ref)
	}
	return symbol(ref)
}

// connect finds the edges. A phi has one value for each predecessor, so a second edge from the same
// block to one with arguments goes by a detour.
func (b *body) connect(region *ir.Region) {
	for block := range region.Blocks() {
		b.nodes[block] = &node{block: block, label: tagLabel(block)}
		b.order = append(b.order, b.nodes[block])
	}
	for block := range region.Blocks() {
		from, last := b.nodes[block], block.Last()
		if last.DialectName() != "llvm" {
			b.refuseOp(last)
		}
		for _, jump := range cf.Edges(last) {
			to, source := b.nodes[jump.To], from
			if len(jump.Args) > 0 && to.lastSource == from {
				source = &node{incoming: []edge{{from: from}}, targets: []*node{to}}
				b.order, from.targets = append(b.order, source), append(from.targets, source)
			} else {
				from.targets = append(from.targets, to)
			}
			to.incoming, to.lastSource = append(to.incoming, edge{source, jump.Args}), from
		}
	}
}

// tagLabel returns the name of a block whose address may be taken, and "" for any other. LLVM
// cannot refer to a numbered block from after its function.
func tagLabel(block *ir.Block) string {
	for op := range block.Ops() {
		if op.Is(llvm.BlockTag) {
			return "tag" + decimal(ir.AttrAs[*record.Attr](op, "tag").Int("id"))
		}
	}
	return ""
}

func (b *body) fresh() string {
	b.next++
	return strconv.Itoa(b.next - 1)
}

func (b *body) number(v *ir.Value) { b.values[v] = "%" + b.fresh() }

// numberAll names everything in the order that LLVM demands, since a use may come first.
func (b *body) numberAll() {
	for i, n := range b.order {
		if n.label == "" {
			n.label = b.fresh()
		}
		if n.block == nil {
			continue
		}
		for _, arg := range n.block.Args() {
			if len(n.incoming) > 0 {
				b.number(arg)
			} else if i > 0 {
				b.values[arg] = "poison"
			}
		}
		for op := range n.block.Ops() {
			if op.DialectName() != "llvm" {
				b.refuseOp(op)
			}
			if text := b.constantOf(op); text != "" {
				b.values[op.Result(0)] = text
			} else if op.NumResults() > 0 && op.Type() != llvm.Void {
				b.number(op.Result(0))
			}
		}
	}
}

// commentColumn is where the list of a block's predecessors starts.
const commentColumn = 50

func (b *body) block(n *node) {
	w, incoming := &b.functions, slices.Clone(n.incoming)
	slices.Reverse(incoming)
	if n != b.order[0] {
		comment := "; preds = " + commas(mapped(incoming, func(in edge) string { return "%" + in.from.label }))
		line(w, "\n", n.label, ":", strings.Repeat(" ", max(commentColumn-len(n.label)-1, 1)),
			cmp.Or(when(len(incoming) == 0, "; No predecessors!"), comment))
	} else if n.label[0] > '9' {
		line(w, n.label, ":")
	}
	if n.block == nil {
		line(w, "  br label %", n.targets[0].label)
		return
	}
	for i, arg := range n.block.Args() {
		if len(incoming) > 0 {
			line(w, "  ", b.values[arg], " = phi ", b.typ(arg.Type()), " ", commas(mapped(incoming, func(in edge) string {
				return "[ " + b.values[in.args[i]] + ", %" + in.from.label + " ]"
			})))
		}
	}
	for op := range n.block.Ops() {
		b.at = op
		if strings.HasPrefix(op.Name(), debugIntrinsic) {
			if text := b.debugRecord(op); text != "" {
				line(w, "    ", text)
			}
			continue
		}
		if hasNoInstruction(op) {
			continue
		}
		var result string
		if op.NumResults() > 0 && op.Type() != llvm.Void {
			result = b.values[op.Result(0)] + " = "
		}
		place := b.placeOf(op)
		line(w, "  ", result, b.instruction(op, n.targets), when(place != "", ", !dbg "), place, b.attachments(op))
	}
}

// operand returns a value after its type.
func (b *body) operand(v *ir.Value) string { return b.typ(v.Type()) + " " + b.values[v] }

func (b *body) operands(op *ir.Op) string { return commas(mapped(op.Operands(), b.operand)) }

// hasNoInstruction reports whether op is written where it is used, or not at all.
func hasNoInstruction(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Is(llvm.None) || op.Is(llvm.BlockTag)
}
