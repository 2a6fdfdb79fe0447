package ir

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Dialect is a named set of operations, types and attributes. Its load function fills it in, once,
// and it does not change afterwards.
type Dialect struct {
	Name string

	// Constant returns a detached operation that gives the value, or nil. It turns the results of
	// this dialect's folds into IR.
	Constant func(value Attr, t Type, loc Loc) *Op

	Enums      []*Enum       // those with a Mnemonic, which parse with no further code
	Syntax     DialectSyntax // reads its other types and attributes
	UnknownOps bool          // it has only some of its operations, and the others count as unregistered
	Impls      []any         // dialect-wide interfaces; see [DialectAs]

	// VerifyAttr checks an attribute whose name has the dialect's prefix. VerifyArgAttr does so for
	// one on a function's argument or result of type t.
	VerifyAttr    func(op *Op, attr NamedAttr) error
	VerifyArgAttr func(op *Op, attr NamedAttr, t Type, result bool) error

	load    func(*Dialect)
	lazy    bool
	once    sync.Once
	loaded  atomic.Bool
	ops     map[string]*OpDef
	foreign map[*OpDef][]any // the interfaces that it gives to other dialects' operations
}

// DialectSyntax is the code that reads a dialect's types and attributes. Package syntax makes it and
// runs it.
type DialectSyntax interface{ IsDialectSyntax() }

// declared lets a definition find the dialect that adds it, when a pass creates one of its
// operations before any input has named that dialect. Nothing else is looked up here.
var declared struct {
	sync.RWMutex
	dialects []*Dialect
}

// NewDialect declares a dialect, which loads when a [Registry] of it is made. The load function
// calls Add, sets fields and late hooks, and attaches patterns. It must not create operations, or
// change the definitions of another dialect.
func NewDialect(name string, load func(*Dialect)) *Dialect {
	return declare(&Dialect{Name: name, load: load})
}

// NewLazyDialect is like [NewDialect], but the dialect loads only when one of its operations, types
// or attributes is first used. So it cannot give interfaces to another dialect's operations, and a
// pattern that it attaches to one must only match where an operation of its own takes part.
func NewLazyDialect(name string, load func(*Dialect)) *Dialect {
	return declare(&Dialect{Name: name, load: load, lazy: true})
}

func declare(d *Dialect) *Dialect {
	declared.Lock()
	defer declared.Unlock()
	declared.dialects = append(declared.dialects, d)
	return d
}

// Add makes operations part of the dialect.
func (d *Dialect) Add(defs ...*OpDef) {
	for _, def := range defs {
		if def.Lazy != nil && d.ops[def.Name] != def {
			def.fillIn(def.Lazy(def.Name))
		}
		d.ops[def.Name] = def
	}
}

// Define adds an operation that was declared with only its Name, and takes its other fields from
// made. A table of such calls costs nothing at start-up, unlike a table of variables:
//
//	d.Define(RemUI, intBinary(num.URem, 0, UnsignedDivision))
func (d *Dialect) Define(def, made *OpDef) {
	def.fillIn(made)
	d.ops[def.Name] = def
}

// fillIn copies the exported fields of made. It leaves Name, which other goroutines may be reading.
func (d *OpDef) fillIn(made *OpDef) {
	if made.Name != "" && made.Name != d.Name {
		panic(fmt.Sprintf("ir: '%s' is given the definition of '%s'", d.Name, made.Name))
	}
	to, from := reflect.ValueOf(d).Elem(), reflect.ValueOf(made).Elem()
	for i := fieldsBeforeLazyOnes; i < to.NumField() && to.Field(i).CanSet(); i++ {
		if !to.Field(i).IsZero() {
			panic(fmt.Sprintf("ir: '%s' already has its %s when it is defined", d.Name, to.Type().Field(i).Name))
		}
		to.Field(i).Set(from.Field(i))
	}
}

// Implement gives an operation more interfaces; see [As]. Call it from the load function, after
// Add. If the operation is another dialect's, it has them only under a registry that lists d.
func (d *Dialect) Implement(def *OpDef, impls ...any) {
	if d.ops[def.Name] == def {
		def.Impls = append(slices.Clip(def.Impls), impls...)
		return
	}
	if d.lazy {
		panic(fmt.Sprintf("ir: the lazy dialect '%s' implements an interface for '%s', which it has not added", d.Name, def.Name))
	}
	if d.foreign == nil {
		d.foreign = map[*OpDef][]any{}
	}
	d.foreign[def] = append(d.foreign[def], impls...)
	def.hasForeignImpls.Store(true)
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
		d.loaded.Store(true)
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

// Load loads the definition's dialect, and returns d. Creating an operation does so. Until then,
// only Name may be read.
func (d *OpDef) Load() *OpDef {
	if !d.loaded.Load() {
		d.loadDialect()
	}
	return d
}

func (d *OpDef) loadDialect() {
	prefix, _, _ := strings.Cut(d.Name, ".")
	declared.RLock()
	dialects := declared.dialects
	declared.RUnlock()
	for _, dialect := range dialects {
		if dialect.Name == prefix && dialect.Op(d.Name) == d {
			return
		}
	}
	panic(fmt.Sprintf("ir: no dialect's load function adds '%s'", d.Name))
}
