package execute_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/compiler/tools"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

// A kernelCase is one operation on the operands %a, %b and %c.
type kernelCase struct {
	text     string
	operands []string
	results  int
	ulps     int64 // how far a libm may be from the nearest float
}

func kernelCases() (cases []kernelCase) {
	add := func(names, form string, results int, ulps int64, operands ...string) {
		for name := range strings.FieldsSeq(names) {
			cases = append(cases, kernelCase{strings.ReplaceAll(form, "OP", name), operands, results, ulps})
		}
	}
	const intPredicates = "eq ne slt sle sgt sge ult ule ugt uge"
	for _, t := range []string{"i1", "i8", "i13", "i32", "i64", "i128"} {
		add("addi subi muli divsi divui remsi remui ceildivsi ceildivui andi ori xori shli shrsi shrui minsi maxsi minui maxui",
			"arith.OP %a, %b : "+t, 1, 0, t, t)
		if t != "i128" { // LLVM's expansion is wrong past 64 bits
			add("floordivsi", "arith.OP %a, %b : "+t, 1, 0, t, t)
		}
		add("mulsi_extended mului_extended", "arith.OP %a, %b : "+t, 2, 0, t, t)
		add("addui_extended", "arith.OP %a, %b : "+t+", i1", 2, 0, t, t)
		add(intPredicates, "arith.cmpi OP, %a, %b : "+t, 1, 0, t, t)
		add("absi ctlz cttz ctpop", "math.OP %a : "+t, 1, 0, t)
		add("index_cast index_castui", "arith.OP %a : "+t+" to index", 1, 0, t)
		add("index_cast", "arith.OP %a : index to "+t, 1, 0, "index")
		for _, f := range []string{"f32", "f64"} {
			add("sitofp uitofp", "arith.OP %a : "+t+" to "+f, 1, 0, t)
			add("fptosi fptoui", "arith.OP %a : "+f+" to "+t, 1, 0, f)
		}
	}
	add("extsi extui", "arith.OP %a : i13 to i128", 1, 0, "i13")
	add("trunci", "arith.OP %a : i128 to i13", 1, 0, "i128")
	add("add sub mul divs divu rems remu ceildivu floordivs mins maxs minu maxu shl shrs shru and or xor", "index.OP %a, %b", 1, 0, "index", "index")
	add(intPredicates, "index.cmp OP(%a, %b)", 1, 0, "index", "index")
	for _, t := range []string{"f16", "bf16", "f32", "f64", "f80", "f128"} {
		add("addf subf mulf divf", "arith.OP %a, %b : "+t, 1, 0, t, t)
		add("negf", "arith.OP %a : "+t, 1, 0, t)
		add("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno", "arith.cmpf OP, %a, %b : "+t, 1, 0, t, t)
	}
	for _, pair := range [][2]string{{"f16", "f32"}, {"bf16", "f32"}, {"f32", "f64"}, {"f64", "f80"}, {"f64", "f128"}} {
		add("extf", "arith.OP %a : "+pair[0]+" to "+pair[1], 1, 0, pair[0])
		add("truncf", "arith.OP %a : "+pair[1]+" to "+pair[0], 1, 0, pair[1])
	}
	for _, t := range []string{"f32", "f64"} {
		add("remf maximumf minimumf maxnumf minnumf", "arith.OP %a, %b : "+t, 1, 0, t, t)
		add("absf ceil floor round roundeven trunc sqrt isnan isfinite", "math.OP %a : "+t, 1, 0, t)
		add("exp exp2 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc cbrt rsqrt",
			"math.OP %a : "+t, 1, 4, t)
		add("powf atan2", "math.OP %a, %b : "+t, 1, 4, t, t)
		add("copysign", "math.OP %a, %b : "+t, 1, 0, t, t)
		add("fma", "math.OP %a, %b, %c : "+t, 1, 0, t, t, t)
	}
	return cases
}

func edgeValues(t ir.Type) (values []num.Int) {
	if float, ok := t.(*ir.FloatType); ok {
		f := float.Format
		for _, x := range []num.Float{f.Zero(true), f.Largest(false), f.Inf(true), f.NaN(false), num.FromWord(f, 1)} {
			values = append(values, x.Bits())
		}
		for _, x := range []float64{0, 1, -1, 0.1, -2.5, 255.5, math.Inf(1)} {
			values = append(values, num.FromFloat64(f, x).Bits())
		}
		return values
	}
	width := ir.BitWidth(t)
	for _, n := range []int64{0, 1, -1, 2, -7, int64(width - 1), 0x5a5a5a5a5a5a5a5a} {
		values = append(values, num.NewInt(width, n))
	}
	return append(values, num.MinSigned(width), num.MaxSigned(width))
}

// A kernelRow is a case on one tuple of operands. It prints lines words, low ones first.
type kernelRow struct {
	kernelCase
	operands []ir.Attr
	lines    int
}

// write adds a loop that runs the case on every tuple of edge values for which it has one result.
func (c kernelCase) write(t *testing.T, id int, globals, main *strings.Builder) (rows []kernelRow) {
	var args []string
	for i, typ := range c.operands {
		args = append(args, fmt.Sprintf("%%%c: %s", 'a'+i, typ))
	}
	op := parse(t, fmt.Sprintf("func.func @f(%s) { %%r:%d = %s\nreturn }", strings.Join(args, ", "), c.results, c.text)).Body().First().Body().First()
	prints, lines := printResults(op)
	columns := make([][]ir.Attr, len(args))
	for _, tuple := range definedTuples(t, op) {
		for i, a := range tuple {
			columns[i] = append(columns[i], a)
		}
		rows = append(rows, kernelRow{c, tuple, lines})
	}
	fmt.Fprintf(globals, "func.func @case%d() {\n%%from = index.constant 0\n%%step = index.constant 1\n%%to = index.constant %d\n"+
		"scf.for %%i = %%from to %%to step %%step {\n", id, len(rows))
	var tables strings.Builder
	for i, column := range columns {
		typ := fmt.Sprintf("memref<%dx%s>", len(rows), c.operands[i])
		var w ir.Writer
		for j, a := range column {
			w.Comma(j).AttrWithoutType(a)
		}
		fmt.Fprintf(&tables, "memref.global @in%d_%d : %s = dense<[%s]>\n", id, i, typ, w.Buf)
		fmt.Fprintf(globals, "%%m%d = memref.get_global @in%d_%[1]d : %[3]s\n%%%c = memref.load %%m%[1]d[%%i] : %[3]s\n", i, id, typ, 'a'+i)
	}
	fmt.Fprintf(globals, "%%r:%d = %s\n%s}\nreturn\n}\n%s", c.results, c.text, prints, &tables)
	fmt.Fprintf(main, "call @case%d() : () -> ()\n", id)
	return rows
}

func definedTuples(t *testing.T, op *ir.Op) (tuples [][]ir.Attr) {
	m, shape := interp.New(t.Context(), interp.Options{}), make([]int64, op.NumOperands())
	for i := range shape {
		shape[i] = int64(len(edgeValues(op.Operand(i).Type())))
	}
	interp.EachIndex(shape, func(choices []int64) {
		tuple, args := make([]ir.Attr, len(choices)), make([]interp.Value, len(choices))
		zeros, flushed := 0, false
		for i, choice := range choices {
			bits := edgeValues(op.Operand(i).Type())[choice]
			tuple[i], args[i] = ir.Scalar(op.Operand(i).Type(), bits), interp.FromBits(bits)
			if f, ok := tuple[i].(*ir.FloatAttr); ok && f.Value.IsZero() {
				zeros++
			}
			flushed = flushed || mayFlush(args[i], op.Operand(i).Type())
		}
		var result interp.Value
		eitherZero := zeros == 2 && strings.HasSuffix(op.Name(), "numf")
		defined := m.Protect(func() { result = m.Eval(op, args)[0] }) == nil && !result.Poison
		if defined && !eitherZero && !flushed && !mayFlush(result, op.Type()) {
			tuples = append(tuples, tuple)
		}
	})
	return tuples
}

// mayFlush reports whether v is a subnormal bf16, which some processors take for zero.
func mayFlush(v interp.Value, t ir.Type) bool {
	return t == ir.Type(ir.BF16) && v.Float(num.BF16).IsSubnormal()
}

// printResults returns code that prints each result's bits as words, with all NaNs alike.
func printResults(op *ir.Op) (code string, lines int) {
	for i, t := range op.ResultTypes() {
		width := ir.BitWidth(t)
		text := "%bits = arith.bitcast %r#N : TYPE to INT\n"
		if ir.IsIndex(t) {
			text = "%bits = arith.index_cast %r#N : index to INT\n"
		}
		text += "%wide = arith.extui %bits : INT to i256\n"
		if ir.IsFloat(t) {
			text = strings.Replace(text, "%wide", "%any", 1) + "%nan = arith.cmpf uno, %r#N, %r#N : TYPE\n" +
				"%all = arith.constant -1 : i256\n%wide = arith.select %nan, %all, %any : i256\n"
		}
		for low := 0; low < width; low += 64 {
			text += fmt.Sprintf("%%by%[1]d = arith.constant %[1]d : i256\n%%part%[1]d = arith.shrui %%wide, %%by%[1]d : i256\n"+
				"%%word%[1]d = arith.trunci %%part%[1]d : i256 to i64\nvector.print %%word%[1]d : i64\n", low)
			lines++
		}
		code += "scf.execute_region {\n" + strings.NewReplacer("#N", fmt.Sprint("#", i), "TYPE", t.String(), "INT", fmt.Sprint("i", width)).Replace(text) + "scf.yield\n}\n"
	}
	return code, lines
}

// Folding and the interpreter share their kernels, so a wrong one agrees with itself. Native code is
// the outside witness.
func TestKernelsAgreeWithNativeCode(t *testing.T) {
	testenv.Need(t, "mlir-runner-22")
	var globals, main strings.Builder
	var rows []kernelRow
	for id, c := range kernelCases() {
		rows = append(rows, c.write(t, id, &globals, &main)...)
	}
	program := fmt.Sprintf("%sfunc.func @main() {\n%sreturn\n}\n", &globals, &main)

	// LLVM reads a decimal f80 or f128 through an f64, so the tables must stay in hexadecimal.
	lowered := testenv.Pipe(t, program, "mlir-opt-22", "--mlir-print-elementsattrs-with-hex-if-larger=0",
		"--convert-math-to-llvm=approximate-log1p=false", "--convert-math-to-libm", "--convert-scf-to-cf", "--convert-vector-to-llvm",
		"--convert-arith-to-llvm", "--convert-to-llvm", "--reconcile-unrealized-casts")
	native := strings.Fields(testenv.RunOnLLVM(t, lowered))
	ours := strings.Fields(testenv.Call(t, program, tools.Runner, "--entry-point-result=void"))
	if len(ours) != len(native) || len(rows) == 0 {
		t.Fatalf("%d words against LLVM's %d", len(ours), len(native))
	}
	for _, row := range rows {
		for i := range row.lines {
			a, _ := strconv.ParseInt(ours[i], 10, 64)
			b, _ := strconv.ParseInt(native[i], 10, 64)
			if a-b > row.ulps || a-b < -row.ulps {
				t.Errorf("%s on %v: word %d is %#x, and natively %#x", row.text, row.operands, i, uint64(a), uint64(b))
			}
		}
		ours, native = ours[row.lines:], native[row.lines:]
	}
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	file, err := tools.Standard().Load(&driver.Input{Name: "in.mlir", Text: []byte(text)}, false)
	testenv.Check(t, err)
	return file.Op
}
