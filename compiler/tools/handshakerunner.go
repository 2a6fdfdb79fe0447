package tools

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/internal/execute"
	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// handshakeRunner is CIRCT's handshake-runner with the [Standard] dialects. It runs a function or a
// circuit, and prints its results and then what each memref argument holds.
func handshakeRunner(ctx context.Context, call *tool.Call) int {
	top, steps := "main", 0
	set := &llvmflag.Set{Overview: "Function and circuit runner", Usage: "<input file> <argument>...", MaxArgs: -1}
	set.String(&top, "top-level-function", "The function or circuit to run (default main)").Meta = "name"
	set.Uint(&steps, "max-steps", "Stop after about this many operations (default 20000000000)")
	args, status, ok := set.ParseCall(withNumbersAsWords(call))
	if !ok {
		return status
	}
	in, err := driver.ReadInput(call, append(args, "-")[0])
	if err != nil {
		return driver.Fail(call.Stderr, err)
	}
	file, err := Standard().Load(in, false)
	if err != nil {
		in.Report(call.Stderr, err)
		return 1
	}
	function := new(ir.Symbols).In(file.Op, top)
	if function == nil || !function.IsFunction() {
		return driver.Fail(call.Stderr, fmt.Errorf("%s: error: there is no function @%s; --top-level-function names another", call.Name, top))
	}
	m := wordMachine{interp.New(ctx, interp.Options{Stdout: call.Stdout, MaxSteps: int64(steps), ZeroMemory: true})}
	var line string
	if stopped := m.Protect(func() { line, err = m.run(function, args[min(len(args), 1):]) }); stopped != nil {
		err = stopped
	}
	if err != nil {
		in.Report(call.Stderr, err)
		return 1
	}
	if _, err := fmt.Fprintln(call.Stdout, line); err != nil {
		return driver.Fail(call.Stderr, err)
	}
	return 0
}

// withNumbersAsWords puts a space before each negative number, which would otherwise be a flag.
func withNumbersAsWords(call *tool.Call) *tool.Call {
	changed := *call
	changed.Args = slices.Clone(call.Args)
	for i, arg := range changed.Args {
		if len(arg) > 1 && arg[0] == '-' && ascii.IsDigit(arg[1]) {
			changed.Args[i] = " " + arg
		}
	}
	return &changed
}

// wordMachine takes and gives values as words of a command line: 5, 1.5, 1,2,3 for a memref and
// (1, 2) for a tuple. A control token needs no word.
type wordMachine struct{ *interp.Machine }

func isToken(t ir.Type) bool { return t == ir.Type(ir.None) }

func (m wordMachine) run(function *ir.Op, words []string) (string, error) {
	inputs, results := function.Signature()
	if want := len(slices.DeleteFunc(slices.Clone(inputs), isToken)); want != len(words) {
		return "", ir.Errorf(function.Loc, "@%s takes %d arguments, but the command line has %d", function.SymbolName(), want, len(words))
	}
	args := make([]interp.Value, len(inputs))
	for i, t := range inputs {
		if isToken(t) {
			continue
		}
		var ok bool
		if args[i], ok = m.read(words[0], t); !ok {
			return "", ir.Errorf(function.Loc, "'%s' is not a value for argument #%d, of type '%v'", strings.TrimSpace(words[0]), i, t)
		}
		words = words[1:]
	}
	values, err := m.Call(function, args...)
	if err != nil {
		return "", err
	}
	var shown []string
	for i, t := range results {
		if !isToken(t) {
			shown = append(shown, m.show(values[i], t))
		}
	}
	for i, t := range inputs {
		if ir.IsMemRef(t) {
			shown = append(shown, m.show(args[i], t))
		}
	}
	return strings.Join(shown, " "), nil
}

func (m wordMachine) read(word string, t ir.Type) (v interp.Value, ok bool) {
	word = strings.TrimSpace(word)
	switch t := t.(type) {
	case *ir.IntegerType, *ir.IndexType:
		n, ok := new(big.Int).SetString(word, 10)
		if !ok || n.BitLen() > m.Width(t) {
			return v, false
		}
		return interp.FromBits(num.FromBig(m.Width(t), n)), true
	case *ir.FloatType:
		f, err := strconv.ParseFloat(word, 64)
		return interp.FromBits(num.FromFloat64(t.Format, f).Bits()), err == nil
	case *ir.TupleType:
		inside, opened := strings.CutPrefix(word, "(")
		inside, closed := strings.CutSuffix(inside, ")")
		elems, ok := m.readAll(splitElements(inside), t.Elems.Slice())
		return interp.Fields(elems...), ok && opened && closed
	case *ir.MemRefType:
		return m.readMemRef(splitElements(word), t)
	}
	return v, false
}

func (m wordMachine) readAll(words []string, types []ir.Type) (values []interp.Value, ok bool) {
	if len(words) != len(types) {
		return nil, false
	}
	values = make([]interp.Value, len(words))
	for i, word := range words {
		if values[i], ok = m.read(word, types[i]); !ok {
			return nil, false
		}
	}
	return values, true
}

// readMemRef fills a memref from its start. The elements that are left out are zero.
func (m wordMachine) readMemRef(words []string, t *ir.MemRefType) (interp.Value, bool) {
	shape := t.Shape()
	if slices.Equal(shape, []int64{ir.Dynamic}) {
		shape = []int64{int64(len(words))}
	}
	elems, ok := m.readAll(words, slices.Repeat([]ir.Type{t.Elem()}, len(words)))
	if size, _ := ir.ShapeProduct(shape); !ok || t.Layout != nil || ir.NumDynamic(shape) > 0 || int64(len(elems)) > size {
		return interp.Value{}, false
	}
	r := m.NewMemRef(t.Elem(), shape, interp.Heap)
	for i, elem := range elems {
		m.Store(r.Data+interp.Address(int64(i)*m.SizeOf(t.Elem())), t.Elem(), elem)
	}
	return interp.Value{Ref: r}, true
}

// splitElements cuts a list at the commas that are outside parentheses.
func splitElements(list string) (words []string) {
	if strings.TrimSpace(list) == "" {
		return nil
	}
	depth, start := 0, 0
	for i, c := range list {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			words, start = append(words, list[start:i]), i+1
		}
	}
	return append(words, list[start:])
}

func (m wordMachine) show(v interp.Value, t ir.Type) string {
	if v.Poison {
		return "poison"
	}
	var parts []string
	switch t := t.(type) {
	case *ir.IntegerType, *ir.IndexType:
		return v.Int(m.Width(t)).Text(!ir.IsUnsignedInt(t))
	case *ir.FloatType:
		return execute.Scientific(v.Float(t.Format).Float64())
	case *ir.NoneType:
		return "none"
	case *ir.TupleType:
		for i, elem := range t.Elems.All() {
			parts = append(parts, m.show(v.Elem(i), elem))
		}
		return "(" + strings.Join(parts, ", ") + ")"
	case *ir.MemRefType:
		for _, elem := range m.ReadAll(v.Ref.(*interp.MemRef)).Values() {
			parts = append(parts, m.show(elem, t.Elem()))
		}
	default:
		m.Unsupported("a value of type '%v' cannot be printed", t)
	}
	return strings.Join(parts, ",")
}
