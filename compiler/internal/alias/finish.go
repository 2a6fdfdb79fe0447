package alias

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/grow"
)

// Finish puts the aliases in place, and their definitions around the text, which should end in a
// newline. More may be written afterwards.
func (t *Table) Finish() {
	t.finished = true
	if len(t.holes) == 0 && len(t.named) == 0 {
		return
	}
	t.assignNames()
	w := t.w
	body, holes := w.Pages(), t.holes
	w.FullPages, w.Buf = nil, nil
	t.writeDefinitions(false)
	for i, page := range body {
		copied := 0
		for ; len(holes) > 0 && holes[0].page == i; holes = holes[1:] {
			h := &holes[0]
			w.Buf = append(w.Paginate().Buf, page[copied:h.offset]...)
			copied = h.offset + 1
			t.fill(h)
		}
		if rest := page[copied:]; len(rest) <= cap(w.Buf)-len(w.Buf) {
			w.Buf = append(w.Buf, rest...)
		} else {
			w.FullPages = append(w.FullPages, w.Buf, rest)
			w.Buf = w.Buf[len(w.Buf):]
		}
		body[i] = nil
	}
	t.writeDefinitions(true)
}

func (t *Table) fill(h *hole) {
	if h.node != nil {
		t.w.Str(h.node.name)
	} else if !t.WriteEntity(h.entity, h.inline) {
		h.inline(t.w, h.entity)
	}
}

// assignNames sorts the definitions and numbers their names. They are many and their kinds are few,
// so it sorts the kinds.
func (t *Table) assignNames() {
	type kind struct {
		depth       int
		sigil, name string
	}
	byKind := map[kind][]*node{}
	for _, n := range t.named {
		k := kind{n.depth, "#", sanitize(n.name)}
		if n.isType {
			k.sigil = "!"
		}
		byKind[k] = grow.Append(byKind[k], n)
	}
	kinds := slices.SortedFunc(maps.Keys(byKind), func(a, b kind) int {
		return cmp.Or(a.depth-b.depth, cmp.Compare(a.sigil, b.sigil), cmp.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	t.named = t.named[:0]
	for _, k := range kinds {
		stem, first := k.sigil+k.name, counts[k.name]
		for i, n := range byKind[k] {
			n.name = stem
			if first+i > 0 {
				n.name += strconv.Itoa(first + i)
			}
		}
		counts[k.name] += len(byKind[k])
		t.named = append(t.named, byKind[k]...)
	}
}

// sanitize makes name an identifier that a numeric suffix cannot confuse.
func sanitize(name string) string {
	clean := make([]byte, 0, 32)
	if ascii.IsDigit(name[0]) {
		clean = append(clean, '_')
	}
	for i := range len(name) {
		switch c := name[i]; {
		case ascii.IsAlnum(c) || c == '$' || c == '_' || c == '-':
			clean = append(clean, c)
		case c == ' ':
			clean = append(clean, '_')
		default:
			clean = append(clean, ascii.HexDigits[c>>4], ascii.HexDigits[c&15])
		}
	}
	if ascii.IsDigit(name[len(name)-1]) {
		clean = append(clean, '_')
	}
	if string(clean) == name {
		return name
	}
	return string(clean)
}

// writeDefinitions writes those that go after the operations, or those that go before them.
func (t *Table) writeDefinitions(deferred bool) {
	for _, n := range t.named {
		if n.deferred != deferred {
			continue
		}
		t.defining = n
		t.w.Paginate().Str(n.name).Str(" = ")
		if n.entity != nil {
			n.entity.Print(t.w)
		} else {
			t.w.Loc(n.loc)
		}
		t.w.Byte('\n')
	}
}
