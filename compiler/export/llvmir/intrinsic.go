package llvmir

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// overloads says which types are part of an intrinsic's name, in order: a digit is an argument, r
// the result, and a and b the two fields of the result. Any other is named for its first argument.
var overloads = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for types, names := range map[string]string{
		"": `assume trap debugtrap ubsantrap experimental.noalias.scope.decl
			coro.begin coro.end coro.free coro.id coro.promise coro.resume coro.save coro.suspend`,
		"r":  "coro.align coro.size stacksave stepvector vscale masked.expandload vector.interleave2 matrix.transpose",
		"ab": "frexp",
		"r0": `get.active.lane.mask llrint llround lrint lround scmp ucmp vector.extract masked.load masked.gather vp.load
			vp.fpext vp.fptosi vp.fptoui vp.fptrunc vp.inttoptr vp.ptrtoint vp.sext vp.sitofp vp.trunc vp.uitofp vp.zext
			experimental.constrained.fpext experimental.constrained.fptrunc experimental.constrained.sitofp
			experimental.constrained.uitofp`,
		"r1":  "vector.insert matrix.column.major.load",
		"r2":  "annotation ptr.annotation",
		"r01": "experimental.vp.strided.load matrix.multiply",
		"01":  "ldexp powi ptrmask vp.store var.annotation masked.store masked.scatter",
		"02":  "memset memset.inline matrix.column.major.store",
		"012": "memcpy memcpy.inline memmove experimental.vp.strided.store",
		"1":   "invariant.start vp.merge vp.select vector.reduce.fadd vector.reduce.fmul",
		"2":   "invariant.end",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = types
		}
	}
	return table
})

func (b *body) intrinsic(op *ir.Op) string {
	name, ok := strings.CutPrefix(op.Name(), llvm.IntrinsicPrefix)
	if !ok {
		b.refuseOp(op)
	}
	b.checkIntrinsic(op, name)
	args := b.intrinsicArguments(op, name)
	types, ok := overloads()[name]
	if !ok {
		types = cmp.Or(when(strings.HasPrefix(name, "vp.reduce."), "1"), "0")
	}
	full := "llvm." + name
	if rest, ok := strings.CutPrefix(name, "va"); ok && name != "var.annotation" {
		full = "llvm.va_" + rest
	}
	for _, which := range types {
		switch which {
		case 'r':
			full += "." + mangled(op.Type())
		case 'a', 'b':
			full += "." + mangled(op.Type().(*llvm.StructType).Field(int(which-'a')))
		default:
			full += "." + args[which-'0'].suffix
		}
	}
	callee := identifier("@", full)
	if !b.declared[full] && b.symbols.In(b.module, full) == nil {
		types := mapped(args, func(a argument) string { return a.typ })
		line(paragraph(&b.intrinsics), "declare ", b.resultType(op), " ", callee, "(", commas(types), ")")
	}
	b.declared[full] = true
	if op.FindAttr("fpExceptionBehavior") != nil {
		return b.callOf(op, callee, args, []string{"strictfp"})
	}
	return b.callOf(op, callee, args, nil)
}

// intrinsicArguments returns an intrinsic's operands, and the attributes that LLVM takes as more.
func (b *body) intrinsicArguments(op *ir.Op, name string) []argument {
	operands := op.Operands()
	if name == "assume" {
		operands = operands[:1]
		if len(op.Ints("op_bundle_sizes")) > 0 && b.values[operands[0]] != "true" {
			b.refuse("an assumption with operand bundles must have the condition true")
		}
	}
	args := b.arguments(op, operands)
	for i, v := range operands {
		args[i].suffix = mangled(v.Type())
	}
	metadata := func(text string) { args = append(args, argument{typ: "metadata", value: text}) }
	for _, slot := range op.Def.Attrs {
		n := op.Int(slot.Name)
		switch {
		case slot.Optional || slot.Default != nil:
		case slot.Name == "roundingmode":
			metadata(metaString("round." + llvm.RoundingMode.Name(n)))
		case slot.Name == "fpExceptionBehavior":
			metadata(metaString("fpexcept." + llvm.ExceptionBehavior.Name(n)))
		case slot.Name == "scope":
			metadata(b.node(b.aliasing(op.FindAttr("scope"))))
		case slot.Name == "alignment": // of the address, which follows any value to store
			args[1-op.NumResults()].attributes = when(n != 0, " align "+decimal(n))
			if op.NumResults() == 1 && len(args) == 2 {
				args = append(args, b.argument(op.Type(), "poison"))
			}
		default:
			value, at := op.Attr(slot.Name).(ir.TypedAttr), len(args)
			if slot.Name == "size" {
				at-- // before the pointer
			}
			args = slices.Insert(args, at, b.argument(value.Type(), b.constant(value, value.Type())))
		}
	}
	return args
}
