package num

import "math"

// f16 and bf16 are common enough to have quick conversions of their own, for values other than NaNs.

// halfToNative returns the value of an f16 or a bf16.
func (f Format) halfToNative(word uint64) float64 {
	if f == BF16 {
		return widen(word << 16)
	}
	sign, body := word>>15<<63, word&0x7FFF
	switch {
	case body >= 0x7C00:
		return math.Float64frombits(sign | 0x7FF<<52 | body<<42)
	case body < 0x400:
		return math.Float64frombits(sign | math.Float64bits(float64(body)*0x1p-24))
	}
	return math.Float64frombits(sign | (body<<42 + (1023-15)<<52))
}

// halfFromNative rounds a v that is not a NaN to the nearest f16 or bf16.
func (f Format) halfFromNative(v float64) uint64 {
	l := &layouts[f]
	word := math.Float64bits(v)
	sign, body := word>>63<<15, word&^(1<<63)
	if leastNormal := uint64(1023+1-l.bias) << 52; body < leastNormal {
		// In a sum with this power of two, the last bit is worth the least subnormal number.
		shifter := leastNormal + uint64(52-l.fracBits)<<52
		return sign | (math.Float64bits(math.Abs(v)+math.Float64frombits(shifter)) - shifter)
	}
	drop := 52 - l.fracBits
	body -= uint64(1023-l.bias) << 52
	rounded := (body + 1<<(drop-1) - 1 + body>>drop&1) >> drop
	return sign | min(rounded, Mask(uint(l.expBits))<<l.fracBits)
}
