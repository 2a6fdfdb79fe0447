package ir

import "encoding/binary"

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

// A ResourceGroup is a named part of a file's external_resources.
type ResourceGroup struct {
	Name    string
	Entries []ResourceEntry
}

// A ResourceEntry is a key with a bool, a string or a *Blob.
type ResourceEntry struct {
	Key   string
	Value any
}

// FileMetadata writes the {-# ... #-} block with the resources that w has printed
// references to and the external ones, or nothing if there are none. It follows Finish.
func (w *Writer) FileMetadata(external []ResourceGroup) {
	builtin := ResourceGroup{Name: "builtin"}
	for _, r := range w.resources.order {
		if r.Blob != nil {
			builtin.Entries = append(builtin.Entries, ResourceEntry{r.Name, r.Blob})
		}
	}
	entries := len(builtin.Entries)
	for _, g := range external {
		entries += len(g.Entries)
	}
	if entries == 0 {
		return
	}
	w.Str("\n{-#\n").joined(2, func(i int) bool {
		if i == 0 {
			return w.resourceSection("dialect_resources", []ResourceGroup{builtin})
		}
		return w.resourceSection("external_resources", external)
	})
	w.Str("\n#-}\n")
}

// joined writes n items on lines of their own, takes back each one whose function
// reports false, and reports whether any is left.
func (w *Writer) joined(n int, item func(i int) bool) bool {
	start := len(w.Buf)
	for i := range n {
		mark := len(w.Buf)
		if mark > start {
			w.Str(",\n")
		}
		if !item(i) {
			w.Buf = w.Buf[:mark]
		}
	}
	return len(w.Buf) > start
}

func (w *Writer) resourceSection(name string, groups []ResourceGroup) bool {
	kept := w.Str("  ").Str(name).Str(": {\n").joined(len(groups), func(i int) bool {
		entries := groups[i].Entries
		kept := w.Str("    ").Str(groups[i].Name).Str(": {\n").joined(len(entries), func(i int) bool {
			return w.resourceEntry(entries[i])
		})
		w.Str("\n    }")
		return kept
	})
	w.Str("\n  }")
	return kept
}

func (w *Writer) resourceEntry(e ResourceEntry) bool {
	start := len(w.Str("      ").KeywordOrString(e.Key).Str(": ").Buf)
	switch v := e.Value.(type) {
	case bool:
		w.Bool(v)
	case string:
		w.Quoted(v)
	case *Blob:
		w.Str(`"0x`).hex(string(binary.LittleEndian.AppendUint32(nil, v.Align))).hex(v.Data).Byte('"')
	}
	return !w.Options.ElideResources.exceededBy(int64(len(w.Buf) - start))
}
