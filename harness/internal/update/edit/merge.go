package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/filecheck"
)

// wishes holds the checks that each of some runs wants in one place.
type wishes map[*run][]newCheck

// A passage is checks under one prefix.
type passage struct {
	prefix string
	checks []newCheck
}

func sameChecks(a, b []newCheck) bool {
	return slices.EqualFunc(a, b, func(x, y newCheck) bool { return x.check == y.check })
}

// wishesAt returns what each reader of a directive wants in a slot of it.
func (u *updater) wishesAt(s slot) wishes {
	w := wishes{}
	for _, r := range u.readers[s.prefix] {
		checks, edited := r.edits[s]
		if !edited && s.side == instead {
			checks = []newCheck{{s.check, s.matched}}
		}
		w[r] = checks
	}
	return w.withSharedReturns()
}

// withSharedReturns lets x86's 32-bit and 64-bit runs share the check of a return, as LLVM's tests do.
func (w wishes) withSharedReturns() wishes {
	has := func(pattern string) (found bool) {
		for _, checks := range w {
			found = found || slices.ContainsFunc(checks, func(c newCheck) bool { return c.pattern == pattern })
		}
		return found
	}
	if !has("retl") || !has("retq") {
		return w
	}
	shared := wishes{}
	for r, checks := range w {
		shared[r] = slices.Clone(checks)
		for i, c := range checks {
			if c.pattern == "retl" || c.pattern == "retq" {
				shared[r][i].pattern = "ret{{[l|q]}}"
			}
		}
	}
	if shared.agree() {
		return shared
	}
	return w
}

func (w wishes) agree() bool {
	for _, one := range w {
		for _, other := range w {
			if !sameChecks(one, other) {
				return false
			}
		}
		break
	}
	return true
}

// grant finds prefixes under which each run sees the checks that it wants, and no others. Of those
// that would do it takes the one with the best score.
func (u *updater) grant(w wishes, what string, score func(prefix string) int) (passages []passage, err error) {
	served := map[*run]bool{}
	for _, r := range u.runs {
		if len(w[r]) == 0 || served[r] {
			continue
		}
		best, rival := "", r
		for _, prefix := range r.prefixes {
			readers := u.readers[prefix]
			if i := slices.IndexFunc(readers, func(o *run) bool { return served[o] || !sameChecks(w[o], w[r]) }); i >= 0 {
				rival = readers[i]
			} else if best == "" || score(prefix) > score(best) {
				best = prefix
			}
		}
		if best == "" {
			return nil, fmt.Errorf("RUN lines %d and %d share their prefixes but print different text%s; "+
				"give line %[1]d a prefix of its own, as in --check-prefixes=%[4]s,OTHER", r.Line, rival.Line, what, r.prefixes[0])
		}
		for _, reader := range u.readers[best] {
			served[reader] = true
		}
		passages = append(passages, passage{best, w[r]})
	}
	return passages, nil
}

// grantNear is grant for checks that go by an old directive, whose prefix they keep if they can.
func (u *updater) grantNear(d *directive, w wishes) ([]passage, error) {
	return u.grant(w, fmt.Sprintf(" for line %d", d.line+1), func(prefix string) int {
		if prefix == d.prefix {
			return len(u.runs) + 1
		}
		return len(u.readers[prefix])
	})
}

// merge writes the runs' plans into a draft. Where the readers of a prefix disagree, each gets a
// directive of its own, or with wholeFunctions a copy of the function's checks.
func (u *updater) merge(d *draft, wholeFunctions bool) error {
	byPrefix := map[string][]*directive{}
	for _, old := range u.old {
		byPrefix[old.prefix] = append(byPrefix[old.prefix], old)
	}
	t := newTypesetter(u.document, u.old, u.generator != nil)
	done := map[*directive]bool{}
	for _, old := range u.old {
		if wholeFunctions && old.kind == filecheck.Label {
			for _, member := range u.splitFunction(d, t, old, byPrefix[old.prefix]) {
				done[member] = true
			}
		}
		for _, side := range []side{before, instead, after, atEnd} {
			if done[old] && side != atEnd {
				continue
			}
			if err := u.mergeSlot(d, t, slot{old, side}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *updater) mergeSlot(d *draft, t *typesetter, s slot) error {
	isEdited := func(r *run) bool {
		checks, edited := r.edits[s]
		return edited && (len(checks) > 0 || s.side == instead)
	}
	if !slices.ContainsFunc(u.readers[s.prefix], isEdited) {
		return nil
	}
	w := u.wishesAt(s)
	passages, err := u.grantNear(s.directive, w)
	if err != nil && s.side != instead {
		if loose := w.loosened(); loose != nil {
			passages, err = u.grantNear(s.directive, loose)
		}
	}
	if err != nil {
		return err
	}
	at := s.line
	switch s.side {
	case after:
		at++
	case atEnd:
		at = u.end()
	}
	if s.side == instead {
		text := u.lines[s.line]
		if len(passages) == 1 && passages[0].prefix == s.prefix && len(passages[0].checks) == 1 {
			c := passages[0].checks[0]
			d.changed[s.line] = text[:s.column] + c.name(s.prefix) + text[s.column+len(s.name(s.prefix)):s.patternColumn] + c.pattern
			if c.kind == s.kind && s.pattern != "" {
				return nil
			}
		}
		d.cut(s.line, s.column)
	}
	for _, p := range passages {
		t.margins = keepsMargins(&u.readers[p.prefix][0].Options)
		for _, c := range p.checks {
			d.insert(at, newLine{text: t.beside(s.directive, p.prefix, c)})
		}
	}
	return nil
}

// splitFunction gives each group of runs its own copy of the checks under a label, if they disagree
// about any of them. It returns the directives that it has replaced.
func (u *updater) splitFunction(d *draft, t *typesetter, label *directive, samePrefix []*directive) (members []*directive) {
	first := indexByLine(samePrefix, label.line)
	members = []*directive{label}
	for _, old := range samePrefix[first+1:] {
		if old.line != members[len(members)-1].line+1 || old.kind == filecheck.Label {
			break
		}
		members = append(members, old)
	}
	whole, disputed := wishes{}, false
	for _, old := range members {
		for _, side := range []side{before, instead, after} {
			w := u.wishesAt(slot{old, side})
			disputed = disputed || !w.agree()
			for r, checks := range w {
				whole[r] = append(whole[r], checks...)
			}
		}
	}
	if !disputed {
		return nil
	}
	passages, err := u.grantNear(label, whole)
	if err != nil {
		return nil
	}
	for _, old := range members {
		d.cut(old.line, old.column)
	}
	for i, p := range passages {
		if i > 0 {
			d.insert(label.line, newLine{text: strings.TrimRight(u.comment(label.line, ""), " ")})
		}
		for _, c := range p.checks {
			d.insert(label.line, newLine{text: t.beside(label, p.prefix, c)})
		}
	}
	return members
}

// loosened returns new checks that all the runs can share, with a wildcard for the middle of each
// pattern in which they differ. It returns nil if they have too little in common.
func (w wishes) loosened() wishes {
	var shared []newCheck
	for _, checks := range w {
		if len(checks) == 0 || shared != nil && len(checks) != len(shared) {
			return nil
		}
		shared = slices.Clone(checks)
	}
	for i := range shared {
		atoms := newDirective(shared[i].check, true).atoms
		head, tail := len(atoms), len(atoms)
		for _, checks := range w {
			if checks[i].kind != shared[i].kind {
				return nil
			}
			other := newDirective(checks[i].check, true).atoms
			same := 0
			for same < min(len(atoms), len(other)) && atoms[same] == other[same] {
				same++
			}
			head = min(head, same)
			if checks[i].check != shared[i].check {
				tail = min(tail, commonSuffix(atoms[same:], other[same:]))
			}
		}
		if head == len(atoms) && tail == len(atoms) {
			continue
		}
		if head+tail == 0 {
			return nil
		}
		shared[i].pattern = written(atoms[:head]) + "{{.*}}" + written(atoms[len(atoms)-tail:])
	}
	loose := wishes{}
	for r := range w {
		loose[r] = shared
	}
	return loose
}

func commonSuffix(a, b []atom) (count int) {
	for count < min(len(a), len(b)) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}

func written(atoms []atom) string {
	var text strings.Builder
	for _, a := range atoms {
		text.WriteString(a.written)
	}
	return text.String()
}
