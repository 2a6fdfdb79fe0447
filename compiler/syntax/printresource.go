package syntax

import (
	"encoding/binary"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A ResourceGroup is a named part of a file's external_resources.
type ResourceGroup struct {
	Name    string
	Entries []ResourceEntry
}

// A ResourceEntry is a key with a bool, a string or a *ir.Blob.
type ResourceEntry struct {
	Key   string
	Value any
}

// fileMetadata writes the {-# ... #-} block with the resources that the text refers
// to and the external ones, or nothing if there are none. The aliases must be in place.
func (p *Printer) fileMetadata(external []ResourceGroup) {
	builtin := ResourceGroup{Name: "builtin"}
	for _, r := range p.Resources() {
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
	p.Str("\n{-#\n")
	p.separated(2, func(i int) bool {
		if i == 0 {
			return p.resourceSection("dialect_resources", []ResourceGroup{builtin})
		}
		return p.resourceSection("external_resources", external)
	})
	p.Str("\n#-}\n")
}

// separated writes n items on lines of their own, takes back each one whose function
// reports false, and reports whether any is left.
func (p *Printer) separated(n int, item func(i int) bool) bool {
	start := len(p.Buf)
	for i := range n {
		mark := len(p.Buf)
		if mark > start {
			p.Str(",\n")
		}
		if !item(i) {
			p.Buf = p.Buf[:mark]
		}
	}
	return len(p.Buf) > start
}

func (p *Printer) resourceSection(name string, groups []ResourceGroup) bool {
	p.Str("  ").Str(name).Str(": {\n")
	kept := p.separated(len(groups), func(i int) bool {
		entries := groups[i].Entries
		p.Str("    ").Str(groups[i].Name).Str(": {\n")
		kept := p.separated(len(entries), func(i int) bool {
			return p.resourceEntry(entries[i])
		})
		p.Str("\n    }")
		return kept
	})
	p.Str("\n  }")
	return kept
}

// resourceEntry reports false if the value is too long to be shown.
func (p *Printer) resourceEntry(e ResourceEntry) bool {
	p.Str("      ").KeywordOrString(e.Key).Str(": ")
	start := len(p.Buf)
	switch v := e.Value.(type) {
	case bool:
		p.Bool(v)
	case string:
		p.Quoted(v)
	case *ir.Blob:
		p.Str(`"0x`).Hex(string(binary.LittleEndian.AppendUint32(nil, v.Align))).Hex(v.Data).Byte('"')
	}
	limit := p.Options.ElideResources
	return !limit.Set || int64(len(p.Buf)-start) <= limit.Max
}
