package transform

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// straight reports whether a function's body is one block that returns, and so needs no branches.
func straight(body *ir.Region) bool {
	last := body.Entry().Last()
	return body.Len() == 1 && last != nil && last.Has(ir.ReturnLike)
}

// canInline asks every dialect involved whether the callee's body may replace the call. It keeps in
// refused an operation of the body that may not, and asks about that one first for the next call.
func canInline(call, callee *ir.Op, refused **ir.Op) bool {
	body, dest := callee.Region(0), call.ParentRegion()
	if body.Empty() || call.Has(ir.Terminator) {
		return false
	}
	args := ir.As[*ir.Call](call).Args(call)
	if _, results := callee.Signature(); len(args) != body.Entry().NumArgs() || len(results) != call.NumResults() {
		return false
	}
	var mapping ir.Mapping
	mapping.MapAll(body.Entry().Args(), args)
	if *refused != nil && callee.Contains(*refused) && firstIllegal(*refused, dest, &mapping) != nil {
		return false
	}
	caller, host := inlinerOf(call), inlinerOf(dest.Parent())
	if caller == nil || caller.CallLegal != nil && !caller.CallLegal(call, callee) ||
		!straight(body) && !canBranch(call.Parent(), callee) ||
		host == nil || host.RegionLegal != nil && !host.RegionLegal(dest, body, &mapping) {
		return false
	}
	*refused = firstIllegalIn(body, dest, &mapping)
	return *refused == nil && returnsFit(callee)
}

// returnsFit reports whether a function's returns give its results. Nothing verifies that for the
// return of another dialect, which a conversion may leave.
func returnsFit(callee *ir.Op) bool {
	_, results := callee.Signature()
	for b := range callee.Region(0).Blocks() {
		if last := b.Last(); last != nil && last.Has(ir.ReturnLike) && !slices.Equal(last.OperandTypes(), results) {
			return false
		}
	}
	return true
}

// canBranch reports whether the callee's blocks can join those of the operation around the call.
func canBranch(host, callee *ir.Op) bool {
	if host.Def != callee.Def && (host.MayHave(ir.SingleBlock) || host.Has(ir.GraphRegions)) {
		return false
	}
	for b := range callee.Region(0).Blocks() {
		last := b.Last()
		if last == nil || last.Has(ir.ReturnLike) && (inlinerOf(last) == nil || inlinerOf(last).Branch == nil) {
			return false
		}
	}
	return true
}

// firstIllegal returns the first operation, of op and those within it, that may not go to dest.
func firstIllegal(op *ir.Op, dest *ir.Region, args *ir.Mapping) *ir.Op {
	if op.Is(ir.UnrealizedCast) {
		return nil
	}
	hooks := inlinerOf(op)
	if hooks == nil || hooks.OpLegal != nil && !hooks.OpLegal(op, dest, args) {
		return op
	}
	if hooks.Opaque != nil && hooks.Opaque(op) {
		return nil
	}
	for _, region := range op.Regions() {
		if illegal := firstIllegalIn(region, dest, args); illegal != nil {
			return illegal
		}
	}
	return nil
}

func firstIllegalIn(region, dest *ir.Region, args *ir.Mapping) *ir.Op {
	for op := range region.Ops() {
		if illegal := firstIllegal(op, dest, args); illegal != nil {
			return illegal
		}
	}
	return nil
}

// inlineCall replaces a call that canInline allows by the callee's body, which it moves if this is
// the last use. It shows the new blocks to found before it joins them to the caller's. It changes
// nothing and returns false if a value cannot be converted to the type that is wanted.
func inlineCall(call, callee *ir.Op, move bool, found func([]*ir.Block)) bool {
	args, results, ok := convertAround(call, callee)
	if !ok {
		return false
	}
	if hooks := inlinerOf(callee); hooks != nil && hooks.Argument != nil {
		for i, arg := range args {
			args[i] = hooks.Argument(ir.Before(call), call, callee, arg, callee.DictAt(ir.ArgAttrsAttr, i))
		}
	}
	body := takeBody(callee, args, move)
	if !call.Loc.IsUnknown() {
		relocate(body, ir.CalledFrom(call.Loc))
	}
	blocks, isStraight := slices.Collect(body.Blocks()), straight(body)
	head, entry := call.Block(), blocks[0]
	head.Region().Splice(body, head.Next())
	found(blocks)
	if hook := inlinerOf(call).Inlined; hook != nil {
		hook(call, blocks)
	}
	if isStraight {
		for i, v := range results {
			v.ReplaceUses(entry.Last().Operand(i))
		}
		entry.Last().Erase()
		head.Splice(entry, call)
	} else {
		tail := head.SplitBefore(call)
		head.Region().Insert(tail, blocks[len(blocks)-1].Next())
		for _, v := range results {
			v.ReplaceUses(tail.AddArg(v.Type(), call.Loc))
		}
		for _, b := range blocks {
			if last := b.Last(); last.Has(ir.ReturnLike) {
				inlinerOf(last).Branch(ir.Before(last), tail, last.Operands())
				last.Erase()
			}
		}
		head.Splice(entry, nil)
	}
	entry.Erase()
	call.Erase()
	return true
}

// takeBody returns the callee's blocks in a detached region, with args in place of its arguments.
func takeBody(callee *ir.Op, args []*ir.Value, move bool) *ir.Region {
	body, entry := new(ir.Region), callee.Body()
	if !move {
		var mapping ir.Mapping
		mapping.MapAll(entry.Args(), args)
		callee.Region(0).CloneInto(body, nil, &mapping)
		return body
	}
	for i, arg := range entry.Args() {
		arg.ReplaceUses(args[i])
	}
	body.Splice(callee.Region(0), nil)
	return body
}

// convertAround returns the call's arguments in the callee's types, and the values that the
// callee's results must replace, with conversions before and after the call where types differ.
func convertAround(call, callee *ir.Op) (args, results []*ir.Value, ok bool) {
	inputs, outputs := callee.Signature()
	args, results = ir.As[*ir.Call](call).Args(call), call.Results()
	var built []*ir.Op
	b := ir.Before(call)
	b.Inserted = func(op *ir.Op) { built = append(built, op) }
	ok = true
	convert := func(v *ir.Value, to ir.Type) *ir.Value {
		if v.Type() == to {
			return v
		}
		var converted *ir.Value
		if hook := inlinerOf(call).Convert; hook != nil {
			converted = hook(b, v, to)
		}
		ok = ok && converted != nil
		return converted
	}
	for i, t := range inputs {
		args[i] = convert(args[i], t)
	}
	b.SetAfter(call)
	converted := slices.Clone(results)
	for i, t := range outputs {
		if t != results[i].Type() {
			results[i] = ir.Placeholder(t, call.Loc)
			converted[i] = convert(results[i], call.Result(i).Type())
		}
	}
	if !ok {
		for _, op := range slices.Backward(built) {
			op.Erase()
		}
		return nil, nil, false
	}
	call.ReplaceUses(converted...)
	return args, results, true
}
