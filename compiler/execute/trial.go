package execute

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/interp"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// runner runs the functions of one module at one width of index.
type runner struct {
	*interp.Machine
	output bytes.Buffer
}

const (
	maxTrialMemory = 256 << 20
	maxTrialOutput = 16 << 20
)

// Write keeps what the program prints, and stops one that prints without end.
func (r *runner) Write(text []byte) (int, error) {
	if r.output.Len()+len(text) > maxTrialOutput {
		r.Stop(interp.OverLimit, "the program prints more than the limit of %d MiB", maxTrialOutput>>20)
	}
	return r.output.Write(text)
}

func newRunner(ctx context.Context, indexWidth int, vscale int64, reading interp.Reading) *runner {
	r := new(runner)
	r.Machine = interp.New(ctx, interp.Options{
		Stdout: r, IndexWidth: indexWidth, VScale: vscale, Reading: reading, MaxMemory: maxTrialMemory, External: repeatable,
	})
	return r
}

// repeatable is the library without its clocks.
func repeatable(name string) interp.External {
	if name == "rtclock" || strings.HasSuffix(name, "nanoTime") {
		return nil
	}
	return new(Library).Lookup(name)
}

// outcome is all that one trial can observe. Its memrefs are read into arrays.
type outcome struct {
	args    []interp.Value // as they were given
	results []interp.Value
	after   []interp.Value // the arguments after the call
	output  string
	err     *interp.Error
}

// try runs a function on the arguments that makeArgs gives.
func (r *runner) try(s *subject, function *ir.Op, steps int64, makeArgs func(*interp.Machine) []interp.Value) (o outcome) {
	r.Reset(steps)
	r.output.Reset()
	err := r.Protect(func() {
		r.UseLayoutOf(function)
		args := makeArgs(r.Machine)
		o.args = r.snapshot(args)
		results := s.invoke(r.Machine, function, args)
		o.results, o.after = r.snapshot(results), r.snapshot(args)
	})
	o.err, _ = errors.AsType[*interp.Error](err)
	o.output = withoutAddresses(r.output.String())
	return o
}

// snapshot reads each memref. One that has been freed, or was on the stack, is poison.
func (r *runner) snapshot(values []interp.Value) []interp.Value {
	if !slices.ContainsFunc(values, isBoxed) {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		if memRef, ok := v.Ref.(*interp.MemRef); ok && !v.Poison {
			if r.Protect(func() { values[i] = interp.Value{Ref: r.ReadAll(memRef)} }) != nil {
				values[i] = interp.Value{Poison: true}
			}
		}
	}
	return values
}

// isBoxed reports whether a value is more than its bits, and so may change or depend on a machine.
func isBoxed(v interp.Value) bool { return v.Ref != nil }

// withoutAddresses drops the addresses that printMemref shows, which any pass may change.
func withoutAddresses(output string) string {
	if output == "" {
		return ""
	}
	parts := strings.Split(output, "base@ = 0x")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789abcdef")
	}
	return strings.Join(parts, "base@ = 0x")
}

// comparison decides whether a transformed function still does what the original does.
type comparison struct {
	*subject
	*interp.Machine
	approximate bool // floats may be rounded differently
}

func (c comparison) allows(was, now outcome) bool {
	if was.err != nil || now.err != nil {
		return was.err != nil && now.err != nil && now.err.Kind == was.err.Kind
	}
	return (was.output == now.output || c.approximate) &&
		c.allowsAll(was.results, now.results, c.results) && c.allowsAll(was.after, now.after, c.inputs)
}

func (c comparison) allowsAll(was, now []interp.Value, types []ir.Type) bool {
	for i, t := range types {
		if !c.allowsValue(was[i], now[i], t) {
			return false
		}
	}
	return true
}

func (c comparison) allowsValue(was, now interp.Value, t ir.Type) bool {
	if was.Poison {
		return true
	}
	if array, ok := was.Ref.(*interp.Array); ok {
		if other, ok := now.Ref.(*interp.Array); !now.Poison && (!ok || other.Len() != array.Len()) {
			return false
		}
		for i := range array.Len() {
			if !c.allowsValue(array.At(i), now.Elem(i), elemType(t, i)) {
				return false
			}
		}
		return true
	}
	switch float, isFloat := t.(*ir.FloatType); {
	case now.Poison:
		return false
	case isFloat:
		a, b := was.Float(float.Format), now.Float(float.Format)
		tolerance := math.Ldexp(1, -float.Format.Precision()/2)
		return a == b || a.IsNaN() && b.IsNaN() || c.approximate && (a.IsInf() && !b.IsNaN() || // it need not overflow
			near(a.Float64(), b.Float64(), tolerance) || math.Abs(a.Float64()-b.Float64()) <= tolerance)
	case ir.IsIntOrIndex(ir.StorageOf(t)):
		return was.Int(c.Width(t)) == now.Int(c.Width(t))
	}
	return true // a pointer or a function may be any other
}

func (c comparison) list(values []interp.Value, types []ir.Type) string {
	shown := make([]string, len(values))
	for i, v := range values {
		shown[i] = show(c.Machine, v, types[i])
	}
	return strings.Join(shown, ", ")
}

// describe completes "it ...", with what sets the outcome apart from the other.
func (c comparison) describe(o, other outcome) string {
	if o.err != nil {
		text := "stops: " + o.err.Message
		if file, line, col, ok := o.err.Loc.Position(); ok {
			text += fmt.Sprintf(" (at %s:%d:%d)", file, line, col)
		}
		return text
	}
	text := "returns"
	if len(o.results) > 0 {
		text += " " + c.list(o.results, c.results)
	}
	for i, t := range c.inputs {
		if !ir.IsMemRef(t) || other.err != nil {
			continue
		}
		if !c.allowsValue(o.after[i], other.after[i], t) || !c.allowsValue(other.after[i], o.after[i], t) {
			text += fmt.Sprintf(", and leaves %s in argument #%d", show(c.Machine, o.after[i], t), i)
		}
	}
	if o.output != other.output {
		const maxQuoted = 400
		text += fmt.Sprintf(", and prints %.*q", maxQuoted, o.output)
	}
	return text
}
