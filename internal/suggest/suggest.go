// Package suggest finds the name that a user most likely meant.
package suggest

import "strings"

// Distance returns the number of bytes to insert, delete or replace to turn a into b.
// It gives up on a distance above limit, and returns limit+1.
func Distance[A, B ~string | ~[]byte](a A, b B, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	// This is Myers's bit-vector algorithm. It fills the usual table 64 rows at a time, keeping only
	// the differences between neighbouring cells: steps holds those along the last row filled.
	var small [128]int8
	steps := small[:0]
	for range len(a) {
		steps = append(steps, 1)
	}
	for top := 0; top < len(b); top += 64 {
		height := min(64, len(b)-top)
		var rowsWith [256]uint64
		for row := range height {
			rowsWith[b[top+row]] |= 1 << row
		}
		downPlus, downMinus := ^uint64(0), uint64(0)
		for i, step := range steps {
			plusIn, minusIn := uint64(step+1)>>1, uint64(1-step)>>1
			equal := rowsWith[a[i]]
			vertical := equal | downMinus
			equal |= minusIn
			horizontal := ((equal&downPlus + downPlus) ^ downPlus) | equal
			rightPlus, rightMinus := downMinus|^(horizontal|downPlus), downPlus&horizontal
			steps[i] = int8(rightPlus>>(height-1)&1) - int8(rightMinus>>(height-1)&1)
			rightPlus, rightMinus = rightPlus<<1|plusIn, rightMinus<<1|minusIn
			downPlus, downMinus = rightMinus|^(vertical|rightPlus), rightPlus&vertical
		}
	}
	distance := len(b)
	for _, step := range steps {
		distance += int(step)
	}
	return min(distance, limit+1)
}

// Within returns the first of the nearest candidates, if one is within limit edits of name.
func Within(name string, candidates []string, limit int) (nearest string, ok bool) {
	for _, candidate := range candidates {
		if d := Distance(name, candidate, limit); d <= limit {
			nearest, ok, limit = candidate, true, d-1
		}
	}
	return nearest, ok
}

// Nearest returns the candidate that name is a plausible misspelling of, if there is one.
func Nearest(name string, candidates []string) (nearest string, ok bool) {
	return Within(name, candidates, min(max(2, len(name)/3), len(name)-1))
}

// Typed is [Within] for a word that was typed in haste. It prefers a candidate that differs only in
// case, or in the order of two neighbouring letters.
func Typed(name string, candidates []string, limit int) (nearest string, ok bool) {
	spellings := []string{name}
	for i := 1; i < len(name); i++ {
		spellings = append(spellings, name[:i-1]+name[i:i+1]+name[i-1:i]+name[i+1:])
	}
	for _, spelling := range spellings {
		for _, candidate := range candidates {
			if strings.EqualFold(spelling, candidate) {
				return candidate, true
			}
		}
	}
	return Within(name, candidates, limit)
}
