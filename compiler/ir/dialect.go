package ir

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// Dialect is a named set of operations, types and attributes. Its load function fills it in, on
// first use, so a tool pays nothing at start-up for the dialects that its input does not have.
type Dialect struct {
	Name string

	// Constant returns a detached operation that gives the value, or nil. It turns the results of
	// this dialect's folds into IR.
	Constant func(value Attr, t Type, loc Loc) *Op

	Enums      []*Enum // those with a Mnemonic, which parse with no further code
	Syntax     any     // a *syntax.DialectHooks, for its other types and attributes
	UnknownOps bool    // it has only some of its operations, and the others count as unregistered
	Impls      []any   // dialect-wide interfaces; see [DialectAs]

	// VerifyAttr checks an attribute whose name has the dialect's prefix. VerifyArgAttr does so for
	// one on a function's argument or result of type t.
	VerifyAttr    func(op *Op, attr NamedAttr) error
	VerifyArgAttr func(op *Op, attr NamedAttr, t Type, result bool) error

	load func(*Dialect)
	once sync.Once
	ops  map[string]*OpDef
}

// declared lets a definition find its dialect when a pass creates one of its operations before
// any input has named that dialect.
var declared struct {
	sync.RWMutex
	dialects []*Dialect
}

// NewDialect declares a dialect. Its load function calls Add, and sets fields and late hooks; it
// must not create operations.
func NewDialect(name string, load func(*Dialect)) *Dialect {
	d := &Dialect{Name: name, load: load}
	declared.Lock()
	defer declared.Unlock()
	declared.dialects = append(declared.dialects, d)
	return d
}

// Add makes operations part of the dialect.
func (d *Dialect) Add(defs ...*OpDef) {
	for _, def := range defs {
		d.ops[def.Name] = def
	}
}

// Load runs the load function if it has not run, and returns d.
func (d *Dialect) Load() *Dialect {
	d.once.Do(func() {
		d.ops = map[string]*OpDef{}
		d.load(d)
		for _, def := range d.ops {
			def.dialect = d
			def.prepare()
		}
		for _, def := range d.ops {
			def.loaded.Store(true)
		}
	})
	return d
}

// Op returns the definition with that full name, or nil.
func (d *Dialect) Op(name string) *OpDef { return d.Load().ops[name] }

// Ops returns the definitions, sorted by name.
func (d *Dialect) Ops() []*OpDef {
	return slices.SortedFunc(maps.Values(d.Load().ops), func(a, b *OpDef) int { return strings.Compare(a.Name, b.Name) })
}

// DialectAs returns the implementation of the interface T by op's dialect, or the zero T.
func DialectAs[T any](op *Op) (none T) {
	if op.Def.dialect == nil {
		return none
	}
	return find[T](op.Def.dialect.Impls)
}

// Load loads the definition's dialect. Creating an operation does so.
func (d *OpDef) Load() {
	if !d.loaded.Load() {
		d.loadDialect()
	}
}

func (d *OpDef) loadDialect() {
	for dialect := range dialectsOf(d.Name) {
		if dialect.Op(d.Name) == d {
			return
		}
	}
	panic(fmt.Sprintf("ir: no dialect's load function adds '%s'", d.Name))
}

// dialectsOf yields the loaded dialects that a prefixed name may belong to.
func dialectsOf(name string) func(yield func(*Dialect) bool) {
	return func(yield func(*Dialect) bool) {
		prefix, _, dotted := strings.Cut(name, ".")
		if !dotted {
			return
		}
		declared.RLock()
		dialects := declared.dialects
		declared.RUnlock()
		for _, d := range dialects {
			if d.Name == prefix && !yield(d.Load()) {
				return
			}
		}
	}
}

// Registry is the set of dialects that a tool accepts. It always has the builtin one.
type Registry struct{ dialects []*Dialect }

// NewRegistry returns a registry of these dialects. It loads none of them.
func NewRegistry(dialects ...*Dialect) *Registry {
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
