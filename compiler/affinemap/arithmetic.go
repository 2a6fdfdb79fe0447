package affinemap

import "math"

// The 64-bit arithmetic under affine expressions, exact at both ends of the range.

func magnitude(x int64) uint64 {
	if x < 0 {
		return -uint64(x)
	}
	return uint64(x)
}

func gcd(a, b uint64) uint64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func floorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func ceilDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) == (b < 0) {
		return a/b + 1
	}
	return a / b
}

// floorMod returns the remainder in [0, b), for a positive b.
func floorMod(a, b int64) int64 {
	if a%b < 0 {
		return a%b + b
	}
	return a % b
}

// wrappingMath does wrapping arithmetic, and remembers whether any of it wrapped.
type wrappingMath struct{ wrapped bool }

func (w *wrappingMath) add(a, b int64) int64 {
	sum := a + b
	w.wrapped = w.wrapped || (sum < a) != (b < 0)
	return sum
}

func (w *wrappingMath) mul(a, b int64) int64 {
	product := a * b
	w.wrapped = w.wrapped || b != 0 && (product/b != a || a == math.MinInt64 && b == -1)
	return product
}
