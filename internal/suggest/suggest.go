// Package suggest finds the name that a user most likely meant.
package suggest

// Distance returns the number of bytes to insert, delete or replace to turn a into b.
// It gives up on a distance above limit, and returns limit+1.
func Distance[A, B ~string | ~[]byte](a A, b B, limit int) int {
	if len(a)-len(b) > limit || len(b)-len(a) > limit {
		return limit + 1
	}
	var small [128]int
	row := small[:0]
	for j := range len(b) + 1 {
		row = append(row, j)
	}
	for i := range len(a) {
		// A path that strays more than limit from the diagonal already costs too much.
		first, last := max(0, i-limit), min(len(b), i+limit+1)
		diagonal := row[first]
		row[first] = i + 1
		best := row[first]
		for j := first; j < last; j++ {
			cost := diagonal
			if a[i] != b[j] {
				cost = 1 + min(diagonal, row[j], row[j+1])
			}
			diagonal, row[j+1] = row[j+1], cost
			best = min(best, cost)
		}
		if best > limit {
			return limit + 1
		}
	}
	return min(row[len(b)], limit+1)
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
