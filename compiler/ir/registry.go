package ir

import (
	"iter"
	"slices"
	"strings"
)

// Registry is the set of dialects that a compiler has, which always includes the builtin one. It
// decides what parses, whose attribute verifiers run, and which patterns and interfaces that one
// dialect attaches to another's operations apply.
type Registry struct{ dialects []*Dialect }

// NewRegistry returns a registry of these dialects. It loads those that are not lazy.
func NewRegistry(dialects ...*Dialect) *Registry {
	for _, d := range dialects {
		if !d.lazy {
			d.Load()
		}
	}
	return &Registry{append([]*Dialect{Builtin}, dialects...)}
}

// Dialect returns the dialect with that name, loaded, or nil.
func (r *Registry) Dialect(name string) *Dialect {
	for _, d := range r.dialects {
		if d.Name == name {
			return d.Load()
		}
	}
	return nil
}

// Op returns the definition with that full name, or nil.
func (r *Registry) Op(name string) *OpDef {
	prefix, _, _ := strings.Cut(name, ".")
	if d := r.Dialect(prefix); d != nil {
		return d.Op(name)
	}
	return nil
}

// Names returns the dialects' names, sorted.
func (r *Registry) Names() []string {
	names := make([]string, len(r.dialects))
	for i, d := range r.dialects {
		names[i] = d.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Loaded yields the dialects that have loaded so far, each once. A nil registry has none.
func (r *Registry) Loaded() iter.Seq[*Dialect] {
	return func(yield func(*Dialect) bool) {
		if r == nil {
			return
		}
		for i, d := range r.dialects {
			if d.loaded.Load() && !slices.Contains(r.dialects[:i], d) && !yield(d) {
				return
			}
		}
	}
}

// Registry returns the registry that the operation, or the nearest one around it, was given. It is
// nil if there is none.
func (op *Op) Registry() *Registry {
	for ; op != nil; op = op.Parent() {
		if op.more != nil && op.more.registry != nil {
			return op.more.registry
		}
	}
	return nil
}

// SetRegistry puts the operation and all that it holds under a registry. The parser does so for the
// top operation of a file, and a clone keeps it.
func (op *Op) SetRegistry(r *Registry) {
	if op.more == nil {
		op.more = new(opMore)
	}
	op.more.registry = r
}

// dialectOfAttr returns the dialect of op's registry whose prefix an attribute's name has, or nil.
func (op *Op) dialectOfAttr(name string) *Dialect {
	prefix, _, dotted := strings.Cut(name, ".")
	if !dotted {
		return nil
	}
	if r := op.Registry(); r != nil {
		return r.Dialect(prefix)
	}
	return nil
}

// As returns the implementation of the interface T by op, or the zero T. T is a pointer to a
// struct of hooks, or a Go interface; any package may define one.
func As[T any](op *Op) T { return find[T](op.impls()) }

// impls returns the interfaces of the definition, and then those that the registry's dialects add.
func (op *Op) impls() []any {
	if !op.Def.hasForeignImpls.Load() {
		return op.Def.Impls
	}
	return op.allImpls()
}

func (op *Op) allImpls() []any {
	impls := slices.Clip(op.Def.Impls)
	for d := range op.Registry().Loaded() {
		impls = append(impls, d.foreign[op.Def]...)
	}
	return impls
}

func find[T any](impls []any) (none T) {
	for _, impl := range impls {
		if t, ok := impl.(T); ok {
			return t
		}
	}
	return none
}
