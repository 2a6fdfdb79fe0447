package syntax_test

import (
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/dialect/fn"
	"github.com/mlirtest/mlirtest/compiler/dialect/llvm"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// functions returns enough of them to be read in pieces. Each has an operation, in which $ is its number.
func functions(op string) string {
	var text strings.Builder
	for i := range 2000 {
		text.WriteString(strings.ReplaceAll("func.func @f$(%x: i32) {\n  "+op+"\n  return\n}\n", "$", strconv.Itoa(i)))
	}
	return text.String()
}

func parseOn(cores int, text string) (*syntax.File, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	return syntax.Parse([]byte(text), syntax.Config{Registry: ir.NewRegistry(fn.Dialect, llvm.Dialect), AllowUnregistered: true})
}

func TestPiecesReadAsInTurn(t *testing.T) {
	plain := functions(`%y = "x.y"(%x) {n = $} : (i32) -> i32`)
	for name, c := range map[string]struct{ text, want string }{
		"plain":            {plain, "@f1999"},
		"modules":          {"module {\n" + plain + "}\nmodule @b {\n" + plain + "}\n", "module @b"},
		"nested module":    {plain + "module {\n" + plain + "}\n" + plain, "    func.func @f700"},
		"aliases":          {"#a = [1]\n" + plain + "#b = [2]\n" + functions(`"x.y"() {a = #a, b = #b} : () -> ()`), "b = [2]"},
		"later locations":  {plain + functions(`"x.y"() : () -> () loc(#l)`) + plain + `#l = loc("late")`, `loc("late")`},
		"no such location": {plain + functions(`"x.y"() : () -> () loc(#l)`) + plain, "alias was never defined"},
		"distinct":         {plain + functions(`"x.y"() {a = distinct[0]<>} : () -> ()`), "distinct[0]"},
		"resources":        {plain + functions(`"x.y"() {a = dense_resource<r> : tensor<1xi8>} : () -> ()`), "dense_resource<r>"},
		"cut in a type":    {plain + functions("\"x.y\"() {a = !x.t<\nfunc.func $>} : () -> ()"), "func.func 1999>"},
		"error":            {plain + "func.func @bad(i32 i32)\n" + plain, "expected ')'"},
		"visible value":    {plain + `%x = "x.y"() : () -> i32` + "\n" + plain, "already in use"},
		"later value":      {plain + functions(`"x.y"(%z) : (i32) -> ()`) + `%z = "x.y"() : () -> i32`, `"x.y"(%0)`},
		"successor":        {plain + `"x.y"()[^nowhere] : () -> ()` + "\n" + plain, "undefined block"},
		"struct bodies": {
			plain + `func.func private @a(!llvm.struct<"s", (i8)>)` + "\n" + plain + `func.func private @b(!llvm.struct<"s", (i16)>)` + "\n" + plain,
			"different body",
		},
	} {
		t.Run(name, func(t *testing.T) {
			outcome := func(cores int) string {
				file, err := parseOn(cores, c.text)
				if err != nil {
					return fmt.Sprint(ir.Diagnostics(err, ir.Loc{})[0].Loc, err)
				}
				return string(syntax.Print(file.Op, syntax.PrintOptions{DebugInfo: true, AssumeVerified: true}))
			}
			inTurn := outcome(1)
			if !strings.Contains(inTurn, c.want) {
				t.Errorf("want %q in %.300s", c.want, inTurn)
			}
			if got := outcome(4); got != inTurn {
				t.Errorf("pieces give another result: %.300s", got)
			}
		})
	}
}

func TestPiecesShareUnregisteredOperations(t *testing.T) {
	file, err := parseOn(4, "func.func private @first()\n"+functions(`"x.y"() : () -> ()`))
	if err != nil {
		t.Fatal(err)
	}
	defs := map[*ir.OpDef]bool{}
	for op := range file.Op.All() {
		if op.Name() == "x.y" {
			defs[op.Def] = true
		}
	}
	if len(defs) != 1 {
		t.Errorf("got %d definitions of one operation", len(defs))
	}
}
