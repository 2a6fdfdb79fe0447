package interp

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/num"
)

// Flags returns the promises among an operation's attributes, which have the same names in every
// dialect.
func (s Site) Flags() (flags num.Flags) {
	for i, a := range s.Props() {
		if a == nil {
			continue
		}
		switch name := s.Def.Attrs[i].Name; name {
		case "overflowFlags":
			flags |= num.Flags(s.Int(name))
		case "isExact":
			flags |= num.Exact
		case "isDisjoint":
			flags |= num.Disjoint
		case "nonNeg":
			flags |= num.NonNeg
		case "is_zero_poison", "is_int_min_poison":
			if s.Flag(name) {
				flags |= num.ZeroIsPoison | num.NSW
			}
		}
	}
	return flags
}

// IntUnary is the meaning of an operation that applies an integer kernel.
func IntUnary(k *num.IntUnary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		flags, width := s.Flags(), uint(s.InWidth(0))
		return Kernel{
			Eval: func(in, out []num.Int) (fault num.Fault) { out[0], fault = k.Eval(in[0], flags); return },
			Word: func(x, _, _ uint64) (uint64, num.Fault) { return k.Word(x, width, flags) },
			form: form{kernel: k, width: width, flags: flags},
		}
	}}
}

// IntBinary is the meaning of an operation that applies an integer kernel.
func IntBinary(k *num.IntBinary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel { return intBinary(k, uint(s.InWidth(0)), s.Flags()) }}
}

func intBinary(k *num.IntBinary, width uint, flags num.Flags) Kernel {
	_, byZero := k.Word(1, 0, 8, 0)
	return Kernel{
		Eval: func(in, out []num.Int) (fault num.Fault) {
			out[0], fault = k.Eval(in[0], in[1], flags)
			return fault
		},
		Word:    func(x, y, _ uint64) (uint64, num.Fault) { return k.Word(x, y, width, flags) },
		Divides: byZero.IsUndefined(),
		form:    form{kernel: k, width: width, flags: flags},
	}
}

// IntTernary is the meaning of an operation that applies an integer kernel.
func IntTernary(k *num.IntTernary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		width := uint(s.InWidth(0))
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault { out[0] = k.Eval(in[0], in[1], in[2]); return num.OK },
			Word: func(x, y, z uint64) (uint64, num.Fault) { return k.Word(x, y, z, width), num.OK },
			form: form{kernel: k, width: width},
		}
	}}
}

// IntCompare is the meaning of a comparison of integers or pointers.
func IntCompare(predicate func(*ir.Op) num.IntPredicate) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel { return intCompare(predicate(s.Op), uint(s.InWidth(0))) }}
}

func intCompare(p num.IntPredicate, width uint) Kernel {
	return Kernel{
		Eval: func(in, out []num.Int) num.Fault {
			out[0] = num.Bool(p.Eval(in[0], in[1]))
			return num.OK
		},
		Word: func(x, y, _ uint64) (uint64, num.Fault) { return bit(p.Word(x, y, width)), num.OK },
		form: form{kernel: p, width: width},
	}
}

// FloatCompare is the meaning of a comparison of floats.
func FloatCompare(predicate func(*ir.Op) num.FloatPredicate) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		p, f := predicate(s.Op), s.InFormat(0)
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault {
				out[0] = num.Bool(p.Eval(num.FromBits(f, in[0]), num.FromBits(f, in[1])))
				return num.OK
			},
			Word: func(x, y, _ uint64) (uint64, num.Fault) { return FromBool(p.Word(x, y, f)).Bits, num.OK },
			form: form{kernel: p, format: f},
		}
	}}
}

// FloatUnary is the meaning of an operation that applies a float kernel.
func FloatUnary(k *num.FloatUnary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		f := s.InFormat(0)
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault { out[0] = k.Eval(num.FromBits(f, in[0])).Bits(); return num.OK },
			Word: func(x, _, _ uint64) (uint64, num.Fault) { return k.Word(x, f), num.OK },
			form: form{kernel: k, format: f},
		}
	}}
}

// FloatBinary is the meaning of an operation that applies a float kernel.
func FloatBinary(k *num.FloatBinary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		f := s.InFormat(0)
		if s.Reading == Strict && (k == num.MaxNum || k == num.MinNum) {
			return strictExtremum(k, f)
		}
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault {
				out[0] = k.Eval(num.FromBits(f, in[0]), num.FromBits(f, in[1])).Bits()
				return num.OK
			},
			Word: func(x, y, _ uint64) (uint64, num.Fault) { return k.Word(x, y, f), num.OK },
			form: form{kernel: k, format: f},
		}
	}}
}

// strictExtremum gives poison for zeros of both signs.
func strictExtremum(k *num.FloatBinary, f num.Format) Kernel {
	fault := func(x, y num.Float) num.Fault {
		if x.IsZero() && y.IsZero() && x != y {
			return num.ZeroOperand
		}
		return num.OK
	}
	return Kernel{
		Eval: func(in, out []num.Int) num.Fault {
			x, y := num.FromBits(f, in[0]), num.FromBits(f, in[1])
			out[0] = k.Eval(x, y).Bits()
			return fault(x, y)
		},
		Word: func(x, y, _ uint64) (uint64, num.Fault) {
			return k.Word(x, y, f), fault(num.FromWord(f, x), num.FromWord(f, y))
		},
		form: form{kernel: k, format: f},
	}
}

// FloatTernary is the meaning of an operation that applies a float kernel.
func FloatTernary(k *num.FloatTernary) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		f := s.InFormat(0)
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault {
				out[0] = k.Eval(num.FromBits(f, in[0]), num.FromBits(f, in[1]), num.FromBits(f, in[2])).Bits()
				return num.OK
			},
			Word: func(x, y, z uint64) (uint64, num.Fault) { return k.Word(x, y, z, f), num.OK },
			form: form{kernel: k, format: f},
		}
	}}
}

// IntCast is the meaning of a cast between integers, indexes and pointers. With num.ZExt it is also
// that of a bit cast between scalars.
func IntCast(k *num.IntCast) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		flags, from, to := s.Flags(), s.InWidth(0), s.OutWidth(0)
		return Kernel{
			Eval: func(in, out []num.Int) (fault num.Fault) { out[0], fault = k.Eval(in[0], to, flags); return },
			Word: func(x, _, _ uint64) (uint64, num.Fault) { return k.Word(x, uint(from), uint(to), flags) },
			form: form{kernel: k, width: uint(from), to: uint(to), flags: flags},
		}
	}}
}

// IntToFloat is the meaning of a cast from an integer to a float.
func IntToFloat(k *num.IntToFloat) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		flags, from, to := s.Flags(), uint(s.InWidth(0)), s.OutFormat()
		return Kernel{
			Eval: func(in, out []num.Int) num.Fault {
				f, fault := k.Eval(in[0], to, flags)
				out[0] = f.Bits()
				return fault
			},
			Word: func(x, _, _ uint64) (uint64, num.Fault) { return k.Word(x, from, to, flags) },
			form: form{kernel: k, width: from, toFormat: to, flags: flags},
		}
	}}
}

// FloatToInt is the meaning of a cast from a float to an integer.
func FloatToInt(k *num.FloatToInt) Elementwise {
	return Elementwise{Kernel: func(s Site) Kernel {
		from, to := s.InFormat(0), s.OutWidth(0)
		return Kernel{
			Eval: func(in, out []num.Int) (fault num.Fault) {
				out[0], fault = k.Eval(num.FromBits(from, in[0]), to)
				return
			},
			Word: func(x, _, _ uint64) (uint64, num.Fault) { return k.Word(x, from, uint(to)) },
			form: form{kernel: k, format: from, to: uint(to)},
		}
	}}
}

// FloatCast is the meaning of a cast between floats, which rounds by any "roundingmode" attribute.
var FloatCast = Elementwise{Kernel: func(s Site) Kernel { return RoundedCast(s, num.Rounding(s.FindInt("roundingmode"))) }}

// RoundedCast is the kernel of a cast between floats.
func RoundedCast(s Site, mode num.Rounding) Kernel {
	from, to := s.InFormat(0), s.OutFormat()
	return Kernel{
		Eval: func(in, out []num.Int) num.Fault {
			f, _ := num.FromBits(from, in[0]).Convert(to, mode)
			out[0] = f.Bits()
			return num.OK
		},
		Word: func(x, _, _ uint64) (uint64, num.Fault) { return num.ConvertWord(x, from, to, mode), num.OK },
		form: form{kernel: mode, format: from, toFormat: to},
	}
}
