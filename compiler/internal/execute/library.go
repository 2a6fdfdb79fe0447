package execute

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// Library is the external functions that programs may call.
type Library struct {
	Stderr io.Writer // nil discards what is printed there
}

// A call is one call of a library function. Its methods check the arguments, since a program may
// declare the function with any type.
type call struct {
	interp.Step
	*Library
	name  string
	args  []interp.Value
	types []ir.Type
}

// A builtin returns the function's result, which is dropped if the call takes none.
type builtin func(c *call) interp.Value

// Lookup is an [interp.Options] External hook.
func (l *Library) Lookup(name string) interp.External {
	var run builtin
	for _, find := range []func(string) builtin{printFunction, memRefFunction, cFunction, mathFunction, complexFunction} {
		if run == nil {
			run = find(name)
		}
	}
	if run == nil {
		return nil
	}
	return func(x interp.Step, args []interp.Value) []interp.Value {
		c := &call{Step: x, Library: l, name: name, args: args}
		if site := ir.As[*ir.Call](x.Op); site != nil {
			c.types = ir.TypesOf(site.Args(x.Op))
		}
		result := run(c)
		if x.Op.NumResults() == 0 {
			return nil
		}
		if result.Ref == nil && !result.Poison {
			result = interp.FromBits(result.Int(x.Width(x.Op.Type())))
		}
		return []interp.Value{result}
	}
}

// Function is one function of the library.
type Function struct {
	Run              interp.External
	ReadsDescriptors bool // it takes memrefs, whose lowered form must have 64-bit fields
}

// Repeatable returns a function of the library that does the same each time, so not a clock.
func Repeatable(name string) (Function, bool) {
	run := new(Library).Lookup(name)
	isClock := slices.Contains([]string{"rtclock", "nanoTime"}, strings.TrimPrefix(name, cInterface))
	return Function{run, memRefFunction(name) != nil}, run != nil && !isClock
}

func (c *call) arg(i int) interp.Value {
	if i >= len(c.types) {
		c.Undefined("'%s' is called with too few arguments", c.name)
	}
	if c.args[i].Poison {
		c.Undefined("argument #%d of '%s' is poison", i, c.name)
	}
	return c.args[i]
}

func (c *call) address(i int) interp.Address { return c.arg(i).Bits }

func (c *call) int(i int) int64 { return c.arg(i).Int(c.Width(c.types[i])).Int64() }

func (c *call) float(i int) float64 {
	v := c.arg(i)
	t, ok := c.types[i].(*ir.FloatType)
	if !ok {
		c.Undefined("argument #%d of '%s' has the type '%v', and must be a float", i, c.name, c.types[i])
	}
	return v.Float(t.Format).Float64()
}

// text returns the C string that argument i points to.
func (c *call) text(i int) string { return c.textUpTo(i, -1) }

// textUpTo is text, but reads at most limit bytes, unless that is negative.
func (c *call) textUpTo(i, limit int) string {
	var text []byte
	for at := c.address(i); len(text) != limit; at++ {
		char := c.defined(at, ir.I8)
		if char.Bits == 0 {
			break
		}
		text = append(text, byte(char.Bits))
	}
	return string(text)
}

func (c *call) defined(at interp.Address, t ir.Type) interp.Value {
	v := c.Load(at, t)
	if v.Poison {
		c.Undefined("'%s' reads memory that is poison or was never written", c.name)
	}
	return v
}

func (c *call) print(text string) interp.Value {
	_, _ = io.WriteString(c.Stdout(), text)
	return interp.Value{Bits: uint64(len(text))}
}

func (c *call) complain(format string, args ...any) {
	if c.Stderr != nil {
		_, _ = fmt.Fprintf(c.Stderr, format, args...)
	}
}

// printFunction returns the scalar printers and clocks of MLIR's runner libraries.
func printFunction(name string) builtin {
	printing := func(text func(c *call) string) builtin {
		return func(c *call) interp.Value { return c.print(text(c)) }
	}
	switch strings.TrimPrefix(name, cInterface) {
	case "printI64":
		return printing(func(c *call) string { return fmt.Sprint(c.int(0)) })
	case "printU64":
		return printing(func(c *call) string { return fmt.Sprint(c.arg(0).Bits) })
	case "printF32", "printF64":
		return printing(func(c *call) string { return formatC('g', c.float(0)) })
	case "printF16":
		return printing(func(c *call) string { return Printed(c.Machine, c.arg(0), ir.F16) })
	case "printBF16":
		return printing(func(c *call) string { return Printed(c.Machine, c.arg(0), ir.BF16) })
	case "printApFloat":
		return printing(printApFloat)
	case "printString":
		return printing(func(c *call) string { return c.text(0) })
	case "printOpen", "printClose", "printComma", "printNewline":
		return printing(func(*call) string { return Punctuation(strings.ToLower(name[strings.Index(name, "print")+5:])) })
	case "printFlops":
		return func(c *call) interp.Value {
			c.complain("%s GFLOPS\n", formatC('f', c.float(0)/1e9))
			return interp.Value{}
		}
	case "rtclock":
		return func(*call) interp.Value {
			return interp.Value{Bits: math.Float64bits(float64(time.Now().UnixMicro()) / 1e6)}
		}
	case "nanoTime":
		return func(*call) interp.Value { return interp.Value{Bits: uint64(time.Now().UnixNano())} }
	}
	return nil
}
