package shaped

import (
	"math"
	"slices"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// indexList is custom<DynamicIndexList>($operands, $static), which writes "[%a, 4]". The attribute
// has ir.Dynamic for each operand.
var indexList = IndexListIn("DynamicIndexList", syntax.Squares)

// IndexListIn returns a directive like indexList with another name, in syntax.Squares or Parens.
func IndexListIn(name string, d syntax.Delimiter) *syntax.Directive {
	return &syntax.Directive{
		Name: name,
		Parse: func(p *syntax.OpParser, slots []string) {
			refs, static := ParseList(p, d)
			p.AddRefs(slots[0], refs...)
			p.SetAttr(slots[1], ir.I64Array(static))
		},
		Print: func(p *syntax.Printer, op *ir.Op, slots []string) {
			PrintList(p, d, op.Ints(slots[1]), op.Group(slots[0]))
		},
	}
}

// ParseList consumes a list of values and integers. Static has ir.Dynamic for each value.
func ParseList(p *syntax.OpParser, d syntax.Delimiter) (refs []syntax.Ref, static []int64) {
	parsed := p.Try(func() {
		p.ListIn(d, " in dynamic index list", func() {
			if p.AtOperand() {
				refs, static = append(refs, p.Operand()), append(static, ir.Dynamic)
			} else {
				static = append(static, p.Int())
			}
		})
	})
	if !parsed {
		p.Fail(p.NamePos, "expected SSA value or integer")
	}
	return refs, static
}

// PrintList writes what ParseList reads, in syntax.Squares or Parens.
func PrintList(p *syntax.Printer, d syntax.Delimiter, static []int64, dynamic []*ir.Value) {
	brackets := "[]"
	if d == syntax.Parens {
		brackets = "()"
	}
	p.Byte(brackets[0])
	for i, n := range static {
		p.Comma(i)
		if n == ir.Dynamic && len(dynamic) > 0 {
			p.Value(dynamic[0])
			dynamic = dynamic[1:]
		} else {
			p.Int(n)
		}
	}
	p.Byte(brackets[1])
}

// VerifyList checks that a list has length entries, and a value for each dynamic one. What names an
// entry, such as "offset".
func VerifyList(op *ir.Op, what string, length int, static []int64, values int) error {
	if len(static) != length {
		return op.PlainErrorf("expected %d %s values, got %d", length, what, len(static))
	}
	if want := ir.NumDynamic(static); values != want {
		return op.PlainErrorf("expected %d dynamic %s values", want, what)
	}
	return nil
}

// Join returns the list that has the next value in place of each ir.Dynamic.
func Join(static []int64, dynamic []*ir.Value) []ir.Mixed {
	return appendJoined(make([]ir.Mixed, 0, len(static)), static, func(i int) *ir.Value { return dynamic[i] })
}

func appendJoined(list []ir.Mixed, static []int64, dynamic func(i int) *ir.Value) []ir.Mixed {
	next := 0
	for _, n := range static {
		if n == ir.Dynamic {
			list, next = append(list, dynamic(next).Mixed()), next+1
		} else {
			list = append(list, ir.KnownIndex(n))
		}
	}
	return list
}

// List returns the list that an operand slot and its attribute hold.
func List(op *ir.Op, slot, attr string) []ir.Mixed { return Join(op.Ints(attr), op.Group(slot)) }

// Split undoes Join. A value stays dynamic even if a constant defines it.
func Split(list []ir.Mixed) (static []int64, dynamic []*ir.Value) {
	for _, m := range list {
		if m.Value != nil {
			dynamic = append(dynamic, m.Value)
		}
	}
	return Static(list), dynamic
}

// Static returns the first result of Split.
func Static(list []ir.Mixed) []int64 {
	static := make([]int64, len(list))
	for i, m := range list {
		static[i] = ir.Dynamic
		if m.Value == nil {
			static[i], _ = m.ConstInt()
		}
	}
	return static
}

// Indexes returns a list of constants.
func Indexes(numbers ...int64) []ir.Mixed {
	list := make([]ir.Mixed, len(numbers))
	for i, n := range numbers {
		list[i] = ir.KnownIndex(n)
	}
	return list
}

// Repeat returns a list that has one constant count times.
func Repeat(n int64, count int) []ir.Mixed { return slices.Repeat(Indexes(n), count) }

// AnyIndex is the lowest constant that a list can hold, as the one below it marks a value.
const AnyIndex = math.MinInt64 + 1

// FoldList replaces each value that is a constant of at least lowest by that constant, in place. It
// reports whether there was one.
func FoldList(list []ir.Mixed, lowest int64) (changed bool) {
	for i, m := range list {
		if n, ok := m.ConstInt(); ok && m.Value != nil && n >= lowest {
			list[i], changed = ir.KnownIndex(n), true
		}
	}
	return changed
}

// Is reports whether m is the constant n, directly or through a constant operation.
func Is(m ir.Mixed, n int64) bool {
	value, ok := m.ConstInt()
	return ok && value == n
}

// All reports whether every entry Is n.
func All(list []ir.Mixed, n int64) bool {
	return !slices.ContainsFunc(list, func(m ir.Mixed) bool { return !Is(m, n) })
}

// Same reports whether two entries are one value or equal constants.
func Same(a, b ir.Mixed) bool {
	if n, ok := a.ConstInt(); ok {
		return Is(b, n)
	}
	return a.Value != nil && a.Value == b.Value
}

// SameLists reports whether two lists are the Same entry by entry.
func SameLists(a, b []ir.Mixed) bool { return slices.EqualFunc(a, b, Same) }

// ReadList returns, while an operation runs, the static list with the operands of a slot filled in.
func ReadList(x interp.Step, static []int64, slot string) []int64 {
	list := slices.Clone(static)
	next, _ := x.Op.GroupSpan(slot)
	for i, n := range list {
		if n == ir.Dynamic {
			list[i] = x.Int(next)
			next++
		}
	}
	return list
}

// Mul multiplies two static numbers. The product is ir.Dynamic if it overflows, or if one of them is
// ir.Dynamic and the other is not 0.
func Mul(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	if product := a * b; a != ir.Dynamic && b != ir.Dynamic && product/b == a {
		return product
	}
	return ir.Dynamic
}

// Add adds two static numbers. The sum is ir.Dynamic if it overflows, or if either of them is.
func Add(a, b int64) int64 {
	if sum := a + b; a != ir.Dynamic && b != ir.Dynamic && (sum > a) == (b > 0) {
		return sum
	}
	return ir.Dynamic
}
