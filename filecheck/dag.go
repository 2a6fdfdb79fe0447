package filecheck

import (
	"slices"
	"sort"

	"github.com/mlirtest/mlirtest/internal/source"
)

// expectGroup matches consecutive CHECK-DAGs, each with the first text that no earlier one has
// taken. It returns the range that covers them all.
func (r *run) expectGroup(group []directive, within source.Range) (cover source.Range, ok bool) {
	var taken rangeSet
	resumes := map[string]resumption{}
	cover = source.Range{Start: within.End, End: within.Start}
	for i := range group {
		d, rest := &group[i], within
		pattern := d.pattern.in(r.textOf(d))
		if last, ok := resumes[pattern]; ok && r.canResume(d, &group[last.index], last.index == i-1) {
			rest.Start = last.offset
		}
		match, ok := r.expectUntaken(d, &rest, taken)
		if !ok {
			return cover, false
		}
		if rest.Start > within.Start {
			resumes[pattern] = resumption{i, rest.Start}
		}
		if !r.opts.AllowDAGOverlap {
			taken.add(match)
		}
		cover = source.Range{Start: min(cover.Start, match.Start), End: max(cover.End, match.End)}
	}
	return cover, true
}

// resumption is how far a directive of a group had to skip over taken text.
type resumption struct{ index, offset int }

// canResume reports whether d would skip just what an earlier directive with its pattern did.
// Without this, a pattern that is repeated n times would take n*n searches.
func (r *run) canResume(d, earlier *directive, adjacent bool) bool {
	pieces := r.piecesOf(d)
	return r.verbosity < veryVerbose && d.literal == earlier.literal &&
		(len(pieces) == 0 || adjacent && !slices.ContainsFunc(pieces, piece.isUse))
}

// expectUntaken finds a match that overlaps nothing taken, advancing rest past those that do.
func (r *run) expectUntaken(d *directive, rest *source.Range, taken rangeSet) (source.Range, bool) {
	for {
		match, found := r.search(d, *rest)
		if !found {
			r.recordNoMatch(d, missing, *rest)
			return match, false
		}
		rival, overlaps := taken.overlap(match)
		if !overlaps {
			if r.verbosity >= verbose {
				r.recordMatch(d, matched, *rest, match)
			}
			return match, true
		}
		if r.verbosity == veryVerbose {
			r.recordMatch(d, discarded, *rest, match).rival = rival
		}
		rest.Start = rival.End
	}
}

// rangeSet is disjoint ranges in order. It is cut into chunks so that an insertion moves few.
type rangeSet [][]source.Range

// locate returns the place of the first range that ends after an offset, or else the very end.
func (s rangeSet) locate(offset int) (chunk, i int) {
	chunk = sort.Search(len(s)-1, func(c int) bool { return offset < s[c][len(s[c])-1].End })
	return chunk, sort.Search(len(s[chunk]), func(i int) bool { return offset < s[chunk][i].End })
}

// overlap returns the first range that overlaps r.
func (s rangeSet) overlap(r source.Range) (source.Range, bool) {
	if len(s) > 0 {
		if chunk, i := s.locate(r.Start); i < len(s[chunk]) {
			return s[chunk][i], s[chunk][i].Start < r.End
		}
	}
	return source.Range{}, false
}

func (s *rangeSet) add(r source.Range) {
	const half = 256
	if len(*s) == 0 {
		*s = rangeSet{{r}}
		return
	}
	chunk, i := s.locate(r.Start)
	ranges := slices.Insert((*s)[chunk], i, r)
	(*s)[chunk] = ranges
	if len(ranges) == 2*half {
		*s = slices.Replace(*s, chunk, chunk+1, ranges[:half:half], ranges[half:])
	}
}
