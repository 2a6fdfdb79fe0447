package driver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/internal/llvmflag"
)

// timingFlags are --mlir-timing and the flags that shape its report.
type timingFlags struct {
	enabled         bool
	display, format string
}

func (f *timingFlags) declare(set *llvmflag.Set) {
	set.Bool(&f.enabled, "mlir-timing", "Report the time that each pass takes")
	set.Enum(&f.display, "mlir-timing-display", "How to arrange that report", "tree", "list")
	set.Enum(&f.format, "mlir-output-format", "The format of that report", "text", "json")
}

// A timing is a row of the report, in seconds. User time counts every goroutine.
type timing struct {
	name       string
	user, wall float64
	parts      []timing
}

// timingOf reads a timer. Parts that ran in parallel share their parent's wall time in
// proportion, and share is the fraction of its own elapsed time that this one is due.
func timingOf(timer *pass.Timer, share float64) timing {
	t := timing{name: timer.Name, wall: timer.Elapsed().Seconds() * share}
	var elapsed, user float64
	for _, part := range timer.Parts() {
		elapsed += part.Elapsed().Seconds()
	}
	if elapsed*share > t.wall {
		share = t.wall / elapsed
	}
	for _, part := range timer.Parts() {
		t.parts = append(t.parts, timingOf(part, share))
		user += t.parts[len(t.parts)-1].user
	}
	t.user = user + max(0, timer.Elapsed().Seconds()-elapsed)
	return t
}

// flatten adds the timing and its parts to a list that has one row for each name.
func (t timing) flatten(rows []timing) []timing {
	i := slices.IndexFunc(rows, func(row timing) bool { return row.name == t.name })
	if i < 0 {
		i, rows = len(rows), append(rows, timing{name: t.name})
	}
	rows[i].user += t.user
	rows[i].wall += t.wall
	for _, part := range t.parts {
		rows = part.flatten(rows)
	}
	return rows
}

// report returns the text of the report. Threaded adds the column of user times.
func (f *timingFlags) report(timer *pass.Timer, threaded bool) string {
	total := timingOf(timer, 1)
	rest := timing{name: "Rest", user: total.user, wall: total.wall}
	for _, part := range total.parts {
		rest.user, rest.wall = max(0, rest.user-part.user), max(0, rest.wall-part.wall)
	}
	rows := total.parts
	if f.display == "list" {
		rows = total.flatten(nil)
		slices.SortStableFunc(rows, func(a, b timing) int { return cmp.Compare(b.wall, a.wall) })
	}
	summary := []timing{rest, {name: "Total", user: total.user, wall: total.wall}}
	w := timingWriter{total: total, threaded: threaded}
	if f.format == "json" {
		w.printf("[\n")
		w.json(rows, "", f.display != "list")
		w.json(summary, "", false)
		return strings.TrimSuffix(string(w.text), ",\n") + "\n]\n"
	}
	rule := "===" + strings.Repeat("-", 73) + "===\n"
	w.printf("%s%54s\n%[1]s", rule, "... Execution time report ...")
	w.printf("  Total Execution Time: %.4f seconds\n\n", total.wall)
	if threaded {
		w.printf("  ----User Time----")
	}
	w.printf("  ----Wall Time----  ----Name----\n")
	w.table(slices.Concat(rows, summary), "")
	return string(w.text)
}

type timingWriter struct {
	text     []byte
	total    timing
	threaded bool
}

func (w *timingWriter) printf(format string, args ...any) {
	w.text = fmt.Appendf(w.text, format, args...)
}

func percent(part, whole float64) float64 {
	if whole == 0 { // a coarse clock may not have ticked
		return 0
	}
	return 100 * part / whole
}

func (w *timingWriter) table(rows []timing, indent string) {
	const column = "  %8.4f (%5.1f%%)"
	for _, row := range rows {
		if w.threaded {
			w.printf(column, row.user, percent(row.user, w.total.user))
		}
		w.printf(column+"  %s%s\n", row.wall, percent(row.wall, w.total.wall), indent, row.name)
		w.table(row.parts, indent+"  ")
	}
}

func (w *timingWriter) json(rows []timing, indent string, tree bool) {
	const field = `%q: {"duration": %8.4f, "percentage": %5.1f}, `
	for _, row := range rows {
		w.printf("%s{", indent)
		if w.threaded {
			w.printf(field, "user", row.user, percent(row.user, w.total.user))
		}
		w.printf(field+`"name": %s`, "wall", row.wall, percent(row.wall, w.total.wall), quoteJSON(row.name))
		if tree {
			w.printf(", \"passes\": [\n")
			w.json(row.parts, indent+"  ", true)
			w.printf("%s{}]", indent)
		}
		w.printf("},\n")
	}
}

func quoteJSON(s string) []byte {
	quoted, _ := json.Marshal(s) // a string always marshals
	return quoted
}
