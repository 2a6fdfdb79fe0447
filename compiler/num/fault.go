package num

// Fault says why a kernel has no defined result. The zero value, OK, means that it has one.
type Fault uint8

// A kernel that reports poison still returns the value that it would have without its flags, and
// for a shift that is too wide, the value with every bit shifted out. A folder may use that,
// since any value refines poison.
const (
	OK Fault = iota

	// These give poison.
	SignedWrap
	UnsignedWrap
	NotExact
	NotDisjoint
	ShiftTooWide
	NegativeOperand
	ZeroOperand
	OutOfRange

	// These are undefined behaviour.
	DivisionByZero
	DivisionOverflow
)

var faultReasons = [...]string{
	OK:               "no fault",
	SignedWrap:       "signed overflow",
	UnsignedWrap:     "unsigned overflow",
	NotExact:         "an exact operation dropped nonzero bits",
	NotDisjoint:      "disjoint operands share a set bit",
	ShiftTooWide:     "shift amount is not less than the bit width",
	NegativeOperand:  "operand is negative",
	ZeroOperand:      "operand is zero",
	OutOfRange:       "float is outside the range of the integer type",
	DivisionByZero:   "division by zero",
	DivisionOverflow: "signed division overflow",
}

// IsPoison reports whether the result is poison.
func (f Fault) IsPoison() bool { return f != OK && f < DivisionByZero }

// IsUndefined reports whether running the operation is undefined behaviour.
func (f Fault) IsUndefined() bool { return f >= DivisionByZero }

// String returns the reason, such as "division by zero".
func (f Fault) String() string { return faultReasons[f] }

// when returns f if the condition holds, and else OK.
func (f Fault) when(condition bool) Fault {
	if condition {
		return f
	}
	return OK
}

// Flags are an operation's promises about its operands. Breaking one gives poison.
// A kernel ignores the flags that do not apply to it.
type Flags uint8

// NSW and NUW have the values that the arith and llvm dialects give them.
const (
	NSW          Flags = 1 << iota // Add, Sub, Mul, Shl, Trunc and Abs: no signed overflow
	NUW                            // Add, Sub, Mul, Shl and Trunc: no unsigned overflow
	Exact                          // divisions and right shifts: nothing is left over
	Disjoint                       // Or: no bit is set in both operands
	NonNeg                         // ZExt and UIToFP: the operand's sign bit is clear
	ZeroIsPoison                   // LeadingZeros and TrailingZeros: the operand is not zero
)

// wrap returns the fault of a result that overflowed when read as signed, or as unsigned.
func (f Flags) wrap(signed, unsigned bool) Fault {
	if f&NSW != 0 && signed {
		return SignedWrap
	}
	return UnsignedWrap.when(f&NUW != 0 && unsigned)
}

func (f Flags) exact(leftOver bool) Fault { return NotExact.when(f&Exact != 0 && leftOver) }

func (f Flags) zero(isZero bool) Fault { return ZeroOperand.when(f&ZeroIsPoison != 0 && isZero) }

func (f Flags) negative(isNegative bool) Fault {
	return NegativeOperand.when(f&NonNeg != 0 && isNegative)
}

func noWrap(signed bool) Flags { return choose(signed, NSW, NUW) }
