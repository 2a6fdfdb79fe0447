package filecheck

import (
	"bytes"

	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// nearest returns the offset early in a range where the input is most like example, or -1 if
// nothing is much like it. Each edit costs 1, and each line further on a hundredth.
func nearest(input []byte, within source.Range, example string) int {
	const window, tooCostly, maxWork = 4096, 50, 4096 * 2048
	text := input[within.Start:within.End]
	starts := text[:min(len(text), window)]
	if len(starts)*len(example) > maxWork {
		return -1
	}
	best, bestCost, lines := -1, float64(tooCostly), 0
	for i, c := range starts {
		if c == '\n' {
			lines++
		}
		if isBlank(c) {
			continue
		}
		candidate, _, _ := bytes.Cut(text[i:min(len(text), i+len(example))], []byte("\n"))
		penalty := float64(lines) / 100
		if penalty >= bestCost {
			break
		}
		if cost := float64(suggest.Distance(candidate, example, int(bestCost-penalty))) + penalty; cost < bestCost {
			best, bestCost = within.Start+i, cost
		}
	}
	return best
}
