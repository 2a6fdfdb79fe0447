package execute

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// cFunction returns the memory, output and exit functions of the C library.
func cFunction(name string) builtin {
	switch strings.TrimPrefix(name, "_mlir_memref_to_llvm_") {
	case "malloc", "alloc", "mlirAlloc":
		return func(c *call) interp.Value { return c.allocate(c.int(0)) }
	case "aligned_alloc", "mlirAlignedAlloc":
		return func(c *call) interp.Value { return c.allocate(c.int(1)) }
	case "calloc":
		return calloc
	case "realloc":
		return realloc
	case "free", "mlirFree", "mlirAlignedFree":
		return func(c *call) interp.Value {
			if at := c.address(0); at != 0 {
				c.Free(at)
			}
			return interp.Value{}
		}
	case "memcpy", "memmove":
		return func(c *call) interp.Value {
			c.Copy(c.address(0), c.address(1), c.int(2))
			return c.arg(0)
		}
	case "memset":
		return func(c *call) interp.Value {
			c.Fill(c.address(0), c.arg(1), c.int(2))
			return c.arg(0)
		}
	case "strlen":
		return func(c *call) interp.Value { return interp.Value{Bits: uint64(len(c.text(0)))} }
	case "puts":
		return func(c *call) interp.Value { return c.print(c.text(0) + "\n") }
	case "putchar":
		return func(c *call) interp.Value {
			c.print(string([]byte{byte(c.int(0))}))
			return c.arg(0)
		}
	case "printf":
		return printf
	case "abort":
		return func(c *call) interp.Value {
			c.Stop(interp.Aborted, "the program called abort")
			return interp.Value{}
		}
	}
	return nil
}

func (c *call) allocate(size int64) interp.Value {
	return interp.Value{Bits: c.Allocate(size, interp.Heap)}
}

func calloc(c *call) interp.Value {
	size, ok := ir.ShapeProduct([]int64{c.int(0), c.int(1)})
	if !ok {
		size = -1 // over any limit
	}
	block := c.allocate(size)
	c.Fill(block.Bits, interp.Value{}, size)
	return block
}

func realloc(c *call) interp.Value {
	block := c.allocate(c.int(1))
	if old := c.address(0); old != 0 {
		c.Copy(block.Bits, old, min(c.Remaining(old), c.int(1)))
		c.Free(old)
	}
	return block
}

// mathFunction returns the functions of libm, for doubles and, with a final f, for floats.
func mathFunction(name string) builtin {
	format, kernel := num.F64, mathKernel(name)
	if stem, ok := strings.CutSuffix(name, "f"); kernel == nil && ok {
		format, kernel = num.F32, mathKernel(stem)
	}
	if kernel == nil {
		return nil
	}
	return func(c *call) interp.Value {
		// These only compute, so they pass poison on, as the operations that are lowered to them do.
		if slices.ContainsFunc(c.args, func(v interp.Value) bool { return v.Poison }) {
			return interp.Value{Poison: true}
		}
		in := func(i int) num.Float { return num.FromFloat64(format, c.float(i)) }
		switch k := kernel.(type) {
		case *num.FloatUnary:
			return interp.FromBits(k.Eval(in(0)).Bits())
		case *num.FloatBinary:
			return interp.FromBits(k.Eval(in(0), in(1)).Bits())
		}
		return interp.FromBits(num.FMA.Eval(in(0), in(1), in(2)).Bits())
	}
}

func mathKernel(name string) any {
	return map[string]any{
		"acos": num.Acos, "acosh": num.Acosh, "asin": num.Asin, "asinh": num.Asinh, "atan": num.Atan,
		"atan2": num.Atan2, "atanh": num.Atanh, "cbrt": num.Cbrt, "ceil": num.Ceil, "copysign": num.CopySign,
		"cos": num.Cos, "cosh": num.Cosh, "erf": num.Erf, "erfc": num.Erfc, "exp": num.Exp, "exp10": num.Exp10,
		"exp2": num.Exp2, "expm1": num.ExpM1, "fabs": num.FAbs, "floor": num.Floor, "fma": num.FMA,
		"fmax": num.MaxNum, "fmin": num.MinNum, "fmod": num.FRem, "log": num.Log, "log10": num.Log10,
		"log1p": num.Log1p, "log2": num.Log2, "nearbyint": num.RoundEven, "pow": num.Pow, "rint": num.RoundEven,
		"round": num.Round, "roundeven": num.RoundEven, "sin": num.Sin, "sinh": num.Sinh, "sqrt": num.Sqrt,
		"tan": num.Tan, "tanh": num.Tanh, "trunc": num.FTrunc,
	}[name]
}
