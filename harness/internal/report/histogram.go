package report

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// printHistogram lists the slowest tests, and shows how all the times are spread.
func (s *screen) printHistogram(run Run) {
	const listed, barWidth = 20, 40
	timed := slices.DeleteFunc(run.sorted(), func(r *Result) bool { return r.Elapsed <= 0 })
	if len(timed) == 0 {
		return
	}
	slices.SortStableFunc(timed, func(a, b *Result) int { return cmp.Compare(b.Elapsed, a.Elapsed) })
	line := strings.Repeat("-", barWidth+34) + "\n"
	s.printf("Slowest Tests:\n%s", line)
	for _, r := range timed[:min(listed, len(timed))] {
		s.printf("%.2fs: %s\n", r.Elapsed.Seconds(), r.Test.Name())
	}

	longest := timed[0].Elapsed.Seconds()
	step := roundStep(longest)
	counts := make([]int, int(math.Ceil(longest/step)))
	for _, r := range timed {
		counts[min(int(r.Elapsed.Seconds()/step), len(counts)-1)]++
	}
	digits := int(math.Ceil(math.Log10(longest)))
	decimals := max(0, 3-digits)
	if decimals > 0 {
		digits += decimals + 1
	}
	countWidth := int(math.Ceil(math.Log10(float64(len(timed)))))
	s.printf("\nTests Times:\n%s[%s] :: [%s] :: [%s]\n%[1]s", line,
		center("Range", 2*digits+5), center("Percentage", barWidth), center("Count", 2*countWidth+1))
	for i, count := range slices.Backward(counts) {
		bar := strings.Repeat("*", barWidth*count/len(timed))
		s.printf("[%*.*fs,%*.*fs) :: [%-*s] :: [%*d/%d]\n", digits, decimals, float64(i)*step,
			digits, decimals, float64(i+1)*step, barWidth, bar, countWidth, count, len(timed))
	}
	s.printf("%s", line)
}

// roundStep returns a round number that goes into span a little more than ten times.
func roundStep(span float64) float64 {
	for scale := math.Pow(10, math.Ceil(math.Log10(span))); ; scale /= 10 {
		for _, factor := range []float64{5, 2, 1} {
			if span > 10*factor*scale {
				return factor * scale
			}
		}
	}
}

func center(text string, width int) string {
	room := max(0, width-len(text))
	return strings.Repeat(" ", room/2) + text + strings.Repeat(" ", room-room/2)
}
