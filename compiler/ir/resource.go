package ir

import "slices"

// A Blob is aligned binary data in a file's metadata.
type Blob struct {
	Align uint32
	Data  string
}

// A Resource is a named blob that attributes refer to. A file defines it after
// its uses, or not at all, so the parser fills in Blob last.
type Resource struct {
	Name string
	Blob *Blob
	id   uint64
}

// NewResource returns a resource that has no data yet.
func NewResource(name string) *Resource { return &Resource{Name: name, id: lastID.Add(1)} }

// A ResourceAttr is dense_resource<name> : type.
type ResourceAttr struct {
	AttrBase
	elements
	Resource *Resource
}

var resourceAttrs Interner[ResourceAttr]

// DenseResource returns the constant of type t whose bytes are in r.
func DenseResource(t Shaped, r *Resource) *ResourceAttr {
	var k Key
	k.nest.grow(strongSize + 1) // so that no interner keeps the blob alive
	return resourceAttrs.Get(k.Type(t).uint(r.id), func() *ResourceAttr {
		return &ResourceAttr{elements: elements{t}, Resource: r}
	})
}

func (*ResourceAttr) numberedInFileOrder() {}

// PrintUntyped implements Untyped.
func (a *ResourceAttr) PrintUntyped(w *Writer) {
	w.resources.number(w, a.Resource)
	w.Str("dense_resource<").KeywordOrString(a.Resource.Name).Byte('>')
}

// Print implements Attr.
func (a *ResourceAttr) Print(w *Writer) {
	a.PrintUntyped(w)
	w.ColonType(a.typ)
}

// Resources returns those that the text refers to, in the order of their first mention.
func (w *Writer) Resources() []*Resource { return slices.Clone(w.resources.order) }
