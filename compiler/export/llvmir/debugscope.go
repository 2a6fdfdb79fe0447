package llvmir

import (
	"maps"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

// startDebugInfo notes which global variables each compile unit has to list.
func (e *exporter) startDebugInfo() {
	e.debugInfo = debugInfo{globalsOf: map[ir.Attr][]ir.Attr{}, awaited: map[int]*ir.Op{}, locations: map[locationKey]*location{}}
	for op := range e.module.Body().Ops() {
		if !op.Is(llvm.Global) {
			continue
		}
		for _, described := range llvm.Elems(op.Attr("dbg_exprs")) {
			if unit := unitOf(described.(*record.Attr).Get("var").(*record.Attr)); unit != nil {
				e.globalsOf[unit] = append(e.globalsOf[unit], described)
			}
		}
	}
}

// finishDebugInfo lists the compile units.
func (e *exporter) finishDebugInfo() {
	for _, i := range slices.Sorted(maps.Keys(e.awaited)) {
		if e.nodes.texts[i] == "" {
			e.at = e.awaited[i]
			e.refuse("its debug information has a recursive reference to a node that is nowhere defined")
		}
	}
	e.name("llvm.dbg.cu", e.units)
}

// unitOf returns the compile unit that a variable or a scope lies in, or nil.
func unitOf(r *record.Attr) ir.Attr {
	for ; r != nil; r = outerScope(r) {
		if llvm.IsRecord(r, "di_compile_unit") {
			return r
		}
		if r.Has("compileUnit") {
			return r.Get("compileUnit")
		}
	}
	return nil
}

func outerScope(r *record.Attr) *record.Attr {
	if !r.Has("scope") {
		return nil
	}
	return r.Get("scope").(*record.Attr)
}

// localScopes returns a scope and those around it, ending with its subprogram.
func localScopes(scope *record.Attr) []*record.Attr {
	scopes := []*record.Attr{scope}
	for !llvm.IsRecord(scope, "di_subprogram") && scope.Has("scope") {
		scope = outerScope(scope)
		scopes = append(scopes, scope)
	}
	return scopes
}

func isLocalScope(a ir.Attr) bool {
	return llvm.IsRecord(a, "di_subprogram") || llvm.IsRecord(a, "di_lexical_block") || llvm.IsRecord(a, "di_lexical_block_file")
}

// A location is a place in the source, within a scope.
type location struct {
	line, column int
	scope        *record.Attr
	inlinedAt    *location // nil if the scope is the function's own
	depth        int       // how many calls it is inlined through
	node         string    // once it has been written
}

// maxInlinedDepth bounds the calls that one location is inlined through. A call site of two call
// sites has the calls of both, so a few lines could otherwise ask for millions.
const maxInlinedDepth = 4096

type locationKey struct {
	loc       ir.Loc
	scope     *record.Attr
	inlinedAt *location
}

// location returns where an MLIR location points, or nil if it has no position or no scope.
func (e *exporter) location(loc ir.Loc, scope *record.Attr, inlinedAt *location) *location {
	switch loc.Kind() {
	case ir.LocUnknown:
		return nil
	case ir.LocFile:
		if scope == nil {
			return nil
		}
		_, line, column, _ := loc.Position()
		const widestColumn = 1<<16 - 1 // that LLVM can hold
		if column > widestColumn {
			column = 0
		}
		found := &location{line: line, column: column, scope: scope, inlinedAt: inlinedAt}
		if inlinedAt != nil {
			found.depth = inlinedAt.depth + 1
		}
		if found.depth > maxInlinedDepth {
			e.refuse("its location is inlined through more than the limit of %d calls", maxInlinedDepth)
		}
		return found
	}
	key := locationKey{loc, scope, inlinedAt}
	found, known := e.locations[key]
	if !known {
		found = e.compoundLocation(loc, scope, inlinedAt)
		e.locations[key] = found
	}
	return found
}

func (e *exporter) compoundLocation(loc ir.Loc, scope *record.Attr, inlinedAt *location) *location {
	children := loc.Children()
	if loc.Kind() == ir.LocCallSite {
		caller := e.location(children[1], scope, inlinedAt)
		if caller == nil {
			caller = inlinedAt
		}
		if callee := e.location(children[0], nil, caller); caller != nil && callee != nil {
			return callee
		}
		return caller
	}
	if len(children) == 0 {
		return nil
	}
	if loc.Kind() == ir.LocFused && isLocalScope(loc.Metadata()) {
		scope = loc.Metadata().(*record.Attr)
	}
	joined := e.location(children[0], scope, inlinedAt)
	for _, child := range children[1:] {
		joined = e.common(joined, e.location(child, scope, inlinedAt))
	}
	return joined
}

// common returns what two locations agree on, in the innermost call that holds both.
func (e *exporter) common(a, b *location) *location {
	for ; a != nil; a = a.inlinedAt {
		for other := b; other != nil; other = other.inlinedAt {
			scope := commonScope(a.scope, other.scope)
			if scope == nil || e.locationNode(a.inlinedAt) != e.locationNode(other.inlinedAt) {
				continue
			}
			shared := &location{scope: scope, inlinedAt: a.inlinedAt, depth: a.depth}
			if a.line == other.line {
				shared.line = a.line
				if a.column == other.column {
					shared.column = a.column
				}
			}
			return shared
		}
	}
	return nil
}

// commonScope returns the innermost scope around both, or nil if they are in different subprograms.
func commonScope(a, b *record.Attr) *record.Attr {
	others := localScopes(b)
	for _, scope := range localScopes(a) {
		if slices.ContainsFunc(others, func(other *record.Attr) bool { return identity(other) == identity(scope) }) {
			return scope
		}
	}
	return nil
}

// locationNode returns a reference to a location's node, or "" for nil.
func (e *exporter) locationNode(l *location) string {
	if l == nil {
		return ""
	}
	if l.node == "" {
		f := &fields{exporter: e}
		f.add("line", decimal(int64(l.line))).add("column", when(l.column != 0, decimal(int64(l.column))))
		f.add("scope", e.debugNode(l.scope)).add("inlinedAt", e.locationNode(l.inlinedAt))
		l.node = "!" + e.nodes.add(f.as("!DILocation"))
	}
	return l.node
}

// placeOf returns a reference to the location of an instruction, or "" if it has none.
func (b *body) placeOf(op *ir.Op) string {
	return b.locationNode(b.location(op.Loc, b.subprogram, nil))
}

// debugRecord returns the line for llvm.intr.dbg.value, .declare or .label, or "" if it has no location.
func (b *body) debugRecord(op *ir.Op) string {
	place := b.placeOf(op)
	kind := strings.TrimPrefix(op.Name(), debugIntrinsic)
	switch {
	case place == "":
		return ""
	case kind == "label":
		return "#dbg_label(" + b.debugNode(op.Attr("label")) + ", " + place + ")"
	}
	return "#dbg_" + kind + "(" + commas([]string{
		b.operand(op.Operand(0)), b.debugNode(op.Attr("varInfo")), expression(op.Attr("locationExpr")), place,
	}) + ")"
}

const debugIntrinsic = llvm.IntrinsicPrefix + "dbg."
