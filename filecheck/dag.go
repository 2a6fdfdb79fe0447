package filecheck

import (
	"slices"
	"sort"

	"github.com/mlirtest/mlirtest/internal/source"
)

// expectGroup matches consecutive CHECK-DAGs, each with the first text that no earlier one has
// taken. It returns the range that covers them all.
func (r *run) expectGroup(group []directive, within source.Range) (cover source.Range, ok bool) {
	var taken []source.Range // in order, and disjoint
	cover = source.Range{Start: within.End, End: within.Start}
	for i := range group {
		d, rest := &group[i], within
		for {
			match, found := r.search(d, rest)
			if !found {
				r.recordNoMatch(d, missing, rest)
				return cover, false
			}
			next := sort.Search(len(taken), func(i int) bool { return match.Start < taken[i].End })
			if next < len(taken) && taken[next].Start < match.End {
				if r.verbosity == veryVerbose {
					r.recordMatch(d, discarded, rest, match).rival = taken[next]
				}
				rest.Start = taken[next].End
				continue
			}
			if r.verbosity >= verbose {
				r.recordMatch(d, matched, rest, match)
			}
			if !r.opts.AllowDAGOverlap {
				taken = slices.Insert(taken, next, match)
			}
			cover = source.Range{Start: min(cover.Start, match.Start), End: max(cover.End, match.End)}
			break
		}
	}
	return cover, true
}
