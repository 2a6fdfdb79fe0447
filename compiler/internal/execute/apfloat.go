package execute

import (
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// floatCodes has the formats that the runtime's printApFloat takes, at LLVM's number for each.
var floatCodes = [...]num.Format{
	7: num.F8E5M2, 8: num.F8E5M2FNUZ, 9: num.F8E4M3, 10: num.F8E4M3FN, 11: num.F8E4M3FNUZ, 12: num.F8E4M3B11FNUZ,
	13: num.F8E3M4, 15: num.F8E8M0FNU, 16: num.F6E3M2FN, 17: num.F6E2M3FN, 18: num.F4E2M1FN,
}

// FloatCode returns the first argument of printApFloat for a format of at most eight bits.
func FloatCode(format num.Format) int64 { return int64(slices.Index(floatCodes[:], format)) }

func printApFloat(c *call) string {
	code := c.int(0)
	if code < 0 || code >= int64(len(floatCodes)) || floatCodes[code] == 0 {
		c.Unsupported("printApFloat's format %d is not built in", code)
	}
	t := ir.Float(floatCodes[code])
	return Printed(c.Machine, interp.Value{Bits: c.arg(1).Bits & (1<<ir.BitWidth(t) - 1)}, t)
}
