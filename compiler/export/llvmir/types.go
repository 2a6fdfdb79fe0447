package llvmir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/layout"
	"github.com/mlirtest/mlirtest/compiler/num"
)

func (e *exporter) typ(t ir.Type) string {
	text, ok := e.types[t]
	if !ok {
		text = e.spell(t)
		e.types[t] = text
	}
	return text
}

func (e *exporter) spell(t ir.Type) string {
	if !llvm.IsCompatible(t) {
		e.refuse("LLVM has no type '%v'", t)
	}
	switch t := t.(type) {
	case *ir.IntegerType:
		if t.Width == 0 || t.Width > 1<<23 {
			e.refuse("LLVM has no type '%v'", t)
		}
	case *ir.FloatType:
		return map[num.Format]string{
			num.F16: "half", num.BF16: "bfloat", num.F32: "float", num.F64: "double", num.F80: "x86_fp80", num.F128: "fp128",
		}[t.Format]
	case *ir.VectorType:
		return fmt.Sprintf("<%s%d x %s>", when(t.IsScalable(), "vscale x "), t.Shape()[0], e.typ(t.Elem()))
	case *llvm.KeywordType:
		return t.Name
	case *llvm.FloatPairType:
		return t.Name
	case *llvm.PointerType:
		return "ptr" + addressSpace(int64(t.Space))
	case *llvm.ArrayType:
		return fmt.Sprintf("[%d x %s]", t.Len, e.typ(t.Elem))
	case *llvm.StructType:
		return e.spellStruct(t)
	case *llvm.FunctionType:
		return e.typ(t.Result) + " " + parameterList(mapped(t.Params.Slice(), e.typ), t.Variadic)
	case *llvm.TargetType:
		return "target(" + commas(slices.Concat([]string{quote(t.Name)}, mapped(t.Types.Slice(), e.typ), mapped(t.Ints.Slice(), decimal))) + ")"
	}
	return t.String()
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

func addressSpace(n int64) string { return when(n != 0, " addrspace("+decimal(n)+")") }

func parameterList(params []string, variadic bool) string {
	if variadic {
		params = append(params, "...")
	}
	return "(" + commas(params) + ")"
}

func (e *exporter) spellStruct(t *llvm.StructType) string {
	body := "opaque"
	if t.Kind == llvm.Enclosing {
		e.refuse("the struct %q contains itself", t.Name)
	} else if t.Kind != llvm.Opaque {
		body = braced(t, mapped(t.Fields.Slice(), e.typ))
	}
	if t.Kind == llvm.Literal {
		return body
	}
	name := identifier("%", t.Name)
	line(&e.structs, name, " = type ", body)
	return name
}

// braced writes the fields of a struct type, or of a constant of that type.
func braced(t *llvm.StructType, fields []string) string {
	return when(t.Packed, "<") + "{" + when(len(fields) > 0, " "+commas(fields)+" ") + "}" + when(t.Packed, ">")
}

// mangled returns the suffix that a type gives to the name of an overloaded intrinsic.
func mangled(t ir.Type) string {
	switch t := t.(type) {
	case *llvm.PointerType:
		return fmt.Sprint("p", t.Space)
	case *ir.VectorType:
		return fmt.Sprint(when(t.IsScalable(), "nx"), "v", t.Shape()[0], mangled(t.Elem()))
	case *llvm.ArrayType:
		return fmt.Sprint("a", t.Len, mangled(t.Elem))
	case *llvm.StructType:
		if t.Kind != llvm.Literal {
			return "s_" + t.Name + "s"
		}
		return "sl_" + strings.Join(mapped(t.Fields.Slice(), mangled), "") + "s"
	case *llvm.FloatPairType:
		return "ppcf128"
	}
	return t.String()
}

// alignment returns the alignment of a memory instruction on type t. Without one of its own, that
// is by LLVM's default data layout. If the module has another, LLVM is left to work it out.
func (e *exporter) alignment(op *ir.Op, t ir.Type) string {
	n := op.FindInt("alignment")
	switch {
	case n&(n-1) != 0 || n < 0 || n > 1<<32:
		e.refuse("the alignment %d is not a power of two up to 2^32", n)
	case n != 0:
	case op.Is(llvm.AtomicRMW) || op.Is(llvm.CmpXchg):
		n = layout.Of(op).SizeOf(t)
	case e.module.Attr("llvm.data_layout") != nil:
		return ""
	default:
		n = defaultAlignment(t, op.Is(llvm.Alloca))
	}
	return ", align " + decimal(n)
}

func defaultAlignment(t ir.Type, preferred bool) int64 {
	natural := layout.Default().AlignOf(t)
	switch t := t.(type) {
	case *ir.IntegerType:
		if preferred {
			return min(natural, 8)
		}
		return min(natural, 4)
	case *ir.VectorType:
		if t.Elem() == ir.I1 {
			return max(natural/8, 1)
		}
	case *llvm.ArrayType:
		return defaultAlignment(t.Elem, preferred)
	case *llvm.StructType:
		most := int64(1)
		if preferred {
			most = 8
		}
		for _, field := range t.Fields.All() {
			if !t.Packed {
				most = max(most, defaultAlignment(field, false))
			}
		}
		return most
	}
	return natural
}
