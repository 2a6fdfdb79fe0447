package llvm

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// IntrinsicPrefix starts the name of every intrinsic.
const IntrinsicPrefix = "llvm.intr."

// Intrinsic returns the intrinsic with a name such as "fabs" or "memcpy", or nil. It loads the
// dialect, so do not call it from a package's initialization.
func Intrinsic(name string) *ir.OpDef { return Dialect.Op(IntrinsicPrefix + name) }

// family declares intrinsics that differ only in name and meaning.
type family struct {
	names    string
	operands string // each is name:constraint, with the constraints of slotConstraints
	result   string // a constraint, or "" for no result
	attrs    []ir.AttrSlot
	traits   ir.Trait
	format   string
	rules    []ir.TypeRule
	verify   func(*ir.Op) error
	syntax   *syntax.Hooks
}

const (
	likeCall  = "`(` operands `)` " + signature
	signature = "attr-dict `:` functional-type(operands, results)"
	sameTypes = ir.Pure | ir.SameTypes
)

func slotConstraints() map[string]*ir.Constraint {
	anyFloat := constraint("floating-point", func(t ir.Type) bool { return ir.IsFloat(t) || t == PPCFP128 })
	return map[string]*ir.Constraint{
		"any": anyType, "anything": ir.AnyType, "token": token,
		"i1": ir.OnlyI1, "i8": ir.OnlyI8, "i32": ir.OnlyI32, "int": ir.AnySignlessInt, "ints": ints,
		"integers": scalarOrVectorOf(ir.AnyInt), "float": float, "floats": floats, "real": anyFloat,
		"ptr": pointer, "ptrs": pointers, "ptr0": ir.Exactly("LLVM pointer in address space 0", Ptr),
		"vector": vector, "mask": vectorOf(ir.OnlyI1), "intvector": vectorOf(ir.AnySignlessInt),
		"floatvector": vectorOf(anyFloat), "ptrvector": vectorOf(pointer),
	}
}

// addIntrinsics returns a function like Intrinsic that works while the dialect is loading.
func addIntrinsics(d *ir.Dialect) func(name string) *ir.OpDef {
	defs := make(map[string]*ir.OpDef, 256)
	constraints, meanings := slotConstraints(), intrinsicMeanings()
	for _, f := range slices.Concat(numericFamilies(), memoryFamilies(), vectorFamilies(), predicatedFamilies(), controlFamilies()) {
		operands := f.slots(constraints)
		var results []ir.Slot
		if f.result != "" {
			results = result(constraints[f.result])
		}
		for name := range strings.FieldsSeq(f.names) {
			def := &ir.OpDef{
				Name: IntrinsicPrefix + name, Operands: operands, Results: results, Attrs: f.attrs, Traits: f.traits,
				Rules: f.rules, Format: f.format, Verify: f.verify, Eval: meanings[name],
			}
			if f.syntax != nil {
				def.Syntax = f.syntax
			}
			d.Add(def)
			defs[name] = def
		}
	}
	return func(name string) *ir.OpDef { return defs[name] }
}

// slots reads the operands. After the constraint may come another colon and a modifier.
func (f *family) slots(constraints map[string]*ir.Constraint) (slots []ir.Slot) {
	for spec := range strings.FieldsSeq(f.operands) {
		name, rest, _ := strings.Cut(spec, ":")
		class, modifier, _ := strings.Cut(rest, ":")
		slot := ir.One(name, constraints[class])
		switch modifier {
		case "read":
			slot.Effect = ir.Read
		case "written":
			slot.Effect = ir.Write
		case "optional":
			slot.Arity = ir.ZeroOrOne
		case "many":
			slot.Arity = ir.Variadic
		case "bundles":
			slot = bundleOperands
		}
		slots = append(slots, slot)
	}
	return slots
}

func required(kind *ir.AttrKind, names ...string) []ir.AttrSlot {
	slots := optionals(kind, names...)
	for i := range slots {
		slots[i].Optional = false
	}
	return slots
}

var i1Kind = ir.IntKind("1-bit signless integer attribute", ir.I1)

func numericFamilies() []family {
	fast := []ir.AttrSlot{fastMathSlot}
	exceptions := ir.Required("fpExceptionBehavior", ExceptionBehavior.Kind())
	const constrained = "$fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)"
	return []family{
		{names: `acos asin atan ceil cos cosh exp exp10 exp2 fabs floor log log10 log2 nearbyint rint round roundeven
			sin sinh sqrt tan tanh trunc`, operands: "in:floats", result: "any", attrs: fast, traits: sameTypes, format: likeCall},
		{names: "atan2 copysign maximum maxnum minimum minnum pow", operands: "a:floats b:floats", result: "any",
			attrs: fast, traits: sameTypes, format: likeCall},
		{names: "fma fmuladd", operands: "a:floats b:floats c:floats", result: "any", attrs: fast, traits: sameTypes, format: likeCall},
		{names: "frexp", operands: "val:floats", result: "any", attrs: fast, traits: ir.Pure, format: likeCall},
		{names: "sincos", operands: "val:floats", result: "any", attrs: fast, traits: ir.Pure, format: likeCall, verify: verifySinCos},
		{names: "ldexp powi", operands: "val:floats power:int", result: "any", attrs: fast, traits: ir.Pure, format: likeCall},
		{names: "llrint lrint lround", operands: "val:floats", result: "any", traits: ir.Pure, format: likeCall},
		{names: "llround", operands: "val:float", result: "any", traits: ir.Pure, format: likeCall},
		{names: "is.fpclass", operands: "in:floats", result: "any", attrs: required(ir.I32Kind, "bit"), traits: ir.Pure},
		{names: "experimental.constrained.fpext", operands: "arg_0:any", result: "any", traits: ir.Pure,
			attrs: []ir.AttrSlot{exceptions}, format: "$arg_0 " + constrained},
		{names: "experimental.constrained.fptrunc experimental.constrained.sitofp experimental.constrained.uitofp",
			operands: "arg_0:any", result: "any", traits: ir.Pure, format: "$arg_0 $roundingmode " + constrained,
			attrs: []ir.AttrSlot{ir.Required("roundingmode", RoundingMode.Kind()), exceptions}},

		{names: "abs", operands: "in:ints", result: "any", attrs: required(i1Kind, "is_int_min_poison"), traits: ir.Pure},
		{names: "ctlz cttz", operands: "in:ints", result: "any", attrs: required(i1Kind, "is_zero_poison"), traits: sameTypes},
		{names: "bitreverse bswap ctpop", operands: "in:ints", result: "any", traits: sameTypes, format: likeCall},
		{names: "smax smin umax umin sadd.sat ssub.sat sshl.sat uadd.sat usub.sat ushl.sat",
			operands: "a:ints b:ints", result: "any", traits: sameTypes, format: likeCall},
		{names: "fshl fshr", operands: "a:ints b:ints c:ints", result: "any", traits: sameTypes, format: likeCall},
		{names: "scmp ucmp", operands: "a:ints b:ints", result: "ints", traits: ir.Pure | ir.SameOperandTypes, format: likeCall},
		{names: "sadd.with.overflow ssub.with.overflow smul.with.overflow uadd.with.overflow usub.with.overflow umul.with.overflow",
			operands: "a:ints b:ints", result: "any", traits: ir.Pure | ir.SameOperandElemTypes},
	}
}

func memoryFamilies() []family {
	transfer := slices.Concat(required(i1Kind, "isVolatile"), aliasingSlots, parameterSlots)
	inline := slices.Concat(required(ir.KindOf[*ir.IntAttr]("arbitrary integer attribute", "builtin.integer"), "len"), transfer)
	const onPointer = "$ptr attr-dict `:` qualified(type($ptr))"
	annotation := []ir.TypeRule{ir.AllMatch("annotation", "fileName", "attr")}
	return []family{
		{names: "memcpy memmove", operands: "dst:ptr:written src:ptr:read len:int", attrs: transfer},
		{names: "memcpy.inline", operands: "dst:ptr:written src:ptr:read", attrs: inline},
		{names: "memset", operands: "dst:ptr:written val:i8 len:int", attrs: transfer},
		{names: "memset.inline", operands: "dst:ptr:written val:i8", attrs: inline},
		{names: "prefetch", operands: "addr:ptr", attrs: required(ir.I32Kind, "rw", "hint", "cache")},
		{names: "lifetime.start lifetime.end stackrestore", operands: "ptr:ptr", format: onPointer},
		{names: "stacksave", result: "any", format: "attr-dict `:` qualified(type($res))"},
		{names: "invariant.start", operands: "ptr:ptr", result: "ptr0", attrs: required(ir.I64Kind, "size"), format: "$size `,` " + onPointer},
		{names: "invariant.end", operands: "start:ptr0 ptr:ptr", attrs: required(ir.I64Kind, "size"), format: "$start `,` $size `,` " + onPointer},
		{names: "launder.invariant.group strip.invariant.group", operands: "ptr:ptr", result: "ptr", traits: ir.SameTypes, format: onPointer},
		{names: "ptrmask", operands: "ptr:ptrs mask:integers", result: "ptrs", traits: ir.Pure,
			rules: []ir.TypeRule{ir.AllMatch("ptr", "res")}, format: "$ptr `,` $mask " + signature},
		{names: "threadlocal.address", operands: "global:ptr", result: "any", traits: ir.Pure},
		{names: "experimental.noalias.scope.decl", attrs: required(scopeKind, "scope"), format: "$scope attr-dict"},
		{names: "vastart vaend", operands: "ptr:ptr", format: onPointer},
		{names: "vacopy", operands: "dest_list:ptr src_list:ptr", format: "$src_list `to` $dest_list attr-dict `:` type(operands)"},
		{names: "annotation", operands: "integer:int annotation:ptr fileName:ptr line:i32", result: "int",
			rules: []ir.TypeRule{ir.AllMatch("res", "integer"), ir.AllMatch("annotation", "fileName")}},
		{names: "ptr.annotation", operands: "ptr:ptr annotation:ptr fileName:ptr line:i32 attr:ptr", result: "ptr",
			rules: append([]ir.TypeRule{ir.AllMatch("res", "ptr")}, annotation...)},
		{names: "var.annotation", operands: "val:ptr annotation:ptr fileName:ptr line:i32 attr:ptr", rules: annotation},
	}
}

func vectorFamilies() []family {
	fast, aligned := []ir.AttrSlot{fastMathSlot}, required(ir.I32Kind, "alignment")
	matrix := append(required(i1Kind, "isVolatile"), required(ir.I32Kind, "rows", "columns")...)
	const (
		reduces = ir.Pure | ir.SameElemTypes
		strided = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` "
		stride  = " qualified(type($data)) `stride` type($stride)"
	)
	return []family{
		{names: prefixed("vector.reduce.", "add and mul or smax smin umax umin xor"), operands: "in:intvector", result: "any", traits: reduces},
		{names: "vector.reduce.fadd vector.reduce.fmul", operands: "start_value:real input:floatvector", result: "any", attrs: fast, traits: reduces},
		{names: prefixed("vector.reduce.", "fmax fmaximum fmin fminimum"), operands: "in:floatvector", result: "any",
			attrs: fast, traits: reduces, format: likeCall},
		{names: "vector.extract", operands: "srcvec:vector", result: "vector", attrs: required(ir.I64Kind, "pos"), traits: ir.Pure,
			format: "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
			rules: []ir.TypeRule{smallVectors, ir.Holds("it is not extracting scalable from fixed-length vectors.", func(op *ir.Op) bool {
				return !ir.IsScalable(op.Type()) || ir.IsScalable(op.Operand(0).Type())
			})}},
		{names: "vector.insert", operands: "dstvec:vector srcvec:vector", result: "vector", attrs: required(ir.I64Kind, "pos"), traits: ir.Pure,
			format: "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
			rules: []ir.TypeRule{ir.AllMatch("dstvec", "res"), smallVectors,
				ir.Holds("it is not inserting scalable into fixed-length vectors.", func(op *ir.Op) bool {
					return ir.IsScalable(op.Type()) || !ir.IsScalable(op.Operand(1).Type())
				})}},
		{names: "vector.interleave2", operands: "vec1:vector vec2:vector", result: "any", traits: ir.Pure,
			rules: []ir.TypeRule{ir.AllMatch("vec1", "vec2"), ir.Holds("result has twice as many elements as 'vec1'", func(op *ir.Op) bool {
				half, whole := op.Operand(0).Type(), op.Type()
				return ir.IsVector(whole) && lanes(whole) == 2*lanes(half) && ir.IsScalable(whole) == ir.IsScalable(half)
			})}},
		{names: "vector.deinterleave2", operands: "vec:vector", result: "any", traits: ir.Pure},
		{names: "vscale", result: "any"},
		{names: "stepvector", result: "intvector", traits: ir.Pure, format: "attr-dict `:` type($res)"},
		{names: "get.active.lane.mask", operands: "base:int n:int", result: "any", traits: ir.Pure,
			format: "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"},

		{names: "masked.load", operands: "data:ptr mask:mask pass_thru:vector:optional", result: "vector",
			attrs: append(optionals(ir.UnitKind, "nontemporal"), aligned...), format: "operands " + signature},
		{names: "masked.store", operands: "value:vector data:ptr mask:mask", attrs: aligned,
			format: "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))"},
		{names: "masked.gather", operands: "ptrs:ptrvector mask:mask pass_thru:vector:many", result: "vector", attrs: aligned,
			format: "operands " + signature, verify: func(op *ir.Op) error { return verifyAddresses(op, 0, op.Type()) }},
		{names: "masked.scatter", operands: "value:vector ptrs:ptrvector mask:mask", attrs: aligned,
			format: "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)",
			verify: func(op *ir.Op) error { return verifyAddresses(op, 1, op.Operand(0).Type()) }},
		{names: "masked.expandload", operands: "ptr:ptr mask:mask passthru:vector", result: "any", attrs: parameterSlots},
		{names: "masked.compressstore", operands: "value:vector ptr:ptr mask:mask", attrs: parameterSlots},

		{names: "matrix.column.major.load", operands: "data:ptr stride:int", result: "vector", attrs: matrix,
			format: strided + "type($res) `from`" + stride},
		{names: "matrix.column.major.store", operands: "matrix:vector data:ptr stride:int", attrs: matrix,
			format: "$matrix `,` " + strided + "type($matrix) `to`" + stride},
		{names: "matrix.multiply", operands: "lhs:vector rhs:vector", result: "vector",
			attrs:  required(ir.I32Kind, "lhs_rows", "lhs_columns", "rhs_columns"),
			format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"},
		{names: "matrix.transpose", operands: "matrix:vector", result: "vector", attrs: matrix[1:],
			format: "$matrix attr-dict `:` type($matrix) `into` type($res)"},
	}
}

// predicatedFamilies are the vector intrinsics that take a mask and a number of active lanes. None
// may be speculated: that number may be too large, and some divide.
func predicatedFamilies() []family {
	pure := func(names, operands string) family {
		return family{names: prefixed("vp.", names), operands: operands + " mask:mask evl:i32", result: "any", traits: ir.NoEffects}
	}
	return []family{
		pure("add and ashr lshr mul or sdiv shl smax smin srem sub udiv umax umin urem xor", "lhs:intvector rhs:intvector"),
		pure("fadd fdiv fmul frem fsub", "lhs:floatvector rhs:floatvector"),
		pure("fma fmuladd", "op1:floatvector op2:floatvector op3:floatvector"),
		pure("fneg fpext fptosi fptoui fptrunc", "src:floatvector"),
		pure("inttoptr sext sitofp trunc uitofp zext", "src:intvector"),
		pure("ptrtoint", "src:ptrvector"),
		pure(prefixed("reduce.", "add and mul or smax smin umax umin xor"), "start_value:int val:intvector"),
		pure(prefixed("reduce.", "fadd fmax fmin fmul"), "start_value:real val:floatvector"),
		{names: "vp.merge vp.select", operands: "cond:mask true_val:vector false_val:vector evl:i32", result: "any", traits: ir.NoEffects},
		{names: "vp.load", operands: "ptr:ptr mask:mask evl:i32", result: "any"},
		{names: "vp.store", operands: "val:vector ptr:ptr mask:mask evl:i32"},
		{names: "experimental.vp.strided.load", operands: "ptr:ptr stride:int mask:mask evl:i32", result: "any"},
		{names: "experimental.vp.strided.store", operands: "val:vector ptr:ptr stride:int mask:mask evl:i32"},
	}
}

// controlFamilies are the hints, traps, coroutines and debug records.
func controlFamilies() []family {
	variable := []ir.AttrSlot{
		ir.Required("varInfo", recordKind("di_local_variable", "")),
		ir.Defaulted("locationExpr", recordKind("di_expression", ""), emptyExpression),
	}
	const describes = "qualified($varInfo) (custom<Expression>($locationExpr)^)? `=` $value `:` qualified(type($value)) attr-dict"
	expression := syntax.Directives(&syntax.Directive{
		Name: "Expression",
		Parse: func(p *syntax.OpParser, _ []string) {
			if !p.At("=") {
				p.SetAttr("locationExpr", p.AttrOfKind(variable[1].Kind, "locationExpr"))
			}
		},
		Print: func(p *syntax.Printer, op *ir.Op, _ []string) { p.Attr(op.Attr("locationExpr")) },
	})
	probability := &ir.AttrKind{Summary: "64-bit float attribute", Name: "builtin.float", Type: ir.F64, Is: func(a ir.Attr) bool {
		f, ok := a.(*ir.FloatAttr)
		return ok && f.Type() == ir.F64
	}}
	return []family{
		{names: "assume", operands: "cond:i1 op_bundle_operands:any:bundles", attrs: bundleSlots, verify: verifyBundles,
			format: "$cond (custom<Bundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? `:` type($cond) attr-dict",
			syntax: syntax.Directives(&syntax.Directive{Name: "Bundles", Parse: parseBundles, Print: printBundles})},
		{names: "expect", operands: "val:int expected:int", result: "any", traits: sameTypes,
			format: "$val `,` $expected attr-dict `:` type($val)"},
		{names: "expect.with.probability", operands: "val:int expected:int", result: "any", attrs: required(probability, "prob"),
			traits: ir.Pure, rules: []ir.TypeRule{ir.AllMatch("val", "expected", "res")},
			format: "$val `,` $expected `,` $prob attr-dict `:` type($val)"},
		{names: "is.constant", operands: "val:any", result: "i1", traits: ir.Pure},
		{names: "ssa.copy", operands: "operand:anything", result: "any", traits: sameTypes, format: "$operand attr-dict `:` type($operand)"},
		{names: "trap debugtrap", format: "attr-dict"},
		{names: "ubsantrap", attrs: required(ir.IntKind("8-bit signless integer attribute", ir.I8), "failureKind"), format: "prop-dict attr-dict"},
		{names: "eh.typeid.for coro.save", operands: "handle:ptr", result: "any", format: "$handle " + signature},

		{names: "coro.id", operands: "align:i32 promise:ptr coroaddr:ptr fnaddrs:ptr", result: "any", format: "operands " + signature},
		{names: "coro.begin coro.free", operands: "token:token mem:ptr", result: "any", format: "operands " + signature},
		{names: "coro.end", operands: "handle:ptr unwind:i1 retvals:token", result: "any", format: "operands " + signature},
		{names: "coro.promise", operands: "handle:ptr align:i32 from:i1", result: "ptr", format: "operands " + signature},
		{names: "coro.align coro.size", result: "any", format: "attr-dict `:` type($res)"},
		{names: "coro.resume", operands: "handle:ptr", format: "$handle attr-dict `:` qualified(type($handle))"},
		{names: "coro.suspend", operands: "save:token final:i1", result: "any", format: "$save `,` $final attr-dict `:` type($res)"},

		{names: "dbg.declare", operands: "value:ptr", attrs: variable, format: describes, syntax: expression},
		{names: "dbg.value", operands: "value:any", attrs: variable, format: describes, syntax: expression},
		{names: "dbg.label", attrs: required(recordKind("di_label", ""), "label"), format: "$label attr-dict"},
	}
}

func prefixed(prefix, names string) string {
	return prefix + strings.ReplaceAll(names, " ", " "+prefix)
}

var smallVectors = ir.Holds("vectors are not bigger than 2^17 bits.", func(op *ir.Op) bool {
	return !slices.ContainsFunc(append(op.OperandTypes(), op.Type()), func(t ir.Type) bool { return PrimitiveBits(t) > 1<<17 })
})

func isPair(t, first, second ir.Type) bool {
	pair, ok := t.(*StructType)
	return ok && slices.Equal(pair.Fields.Slice(), []ir.Type{first, second})
}

func verifySinCos(op *ir.Op) error {
	if t := op.Operand(0).Type(); !isPair(op.Type(), t, t) {
		return op.Errorf("expected result type to be an homogeneous struct with two elements matching the operand type, but got '%v'", op.Type())
	}
	return nil
}

// verifyAddresses checks that an operand has a pointer for each lane of t.
func verifyAddresses(op *ir.Op, operand int, t ir.Type) error {
	have := op.Operand(operand).Type()
	if want := ir.WithElemOrSelf(t, ir.ElemOrSelf(have)); have != want {
		return op.Errorf("expected operand #%d type to be '%v'", operand+1, want)
	}
	return nil
}
