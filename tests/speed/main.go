//go:build linux

// Speed times mlirtest beside LLVM 22 on generated inputs, and prints the table of
// docs/performance.md. Run it from the project's root on an idle machine:
//
//	go run ./tests/speed [NAME...]
//
// It needs LLVM 22's tools and GNU time. Each NAME selects the rows that contain it.
package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A command runs at least this often, and for at least this long.
const (
	leastRuns = 3
	leastTime = time.Second
)

func main() {
	log.SetFlags(0)
	dir := must(os.MkdirTemp("", "speed"))
	defer func() { _ = os.RemoveAll(dir) }()
	llvm := filepath.Dir(must(filepath.EvalSymlinks(must(exec.LookPath("mlir-opt-22")))))
	binary, ours := filepath.Join(dir, "mlirtest"), filepath.Join(dir, "bin")
	must(exec.Command("go", "build", "-o", binary, "./cmd/mlirtest").Output())
	must(exec.Command(binary, "link", ours).Output())

	fmt.Println("| Work | LLVM 22 | mlirtest | Speed | Memory, LLVM | Memory, mlirtest |\n|---|--:|--:|--:|--:|--:|")
	for _, w := range slices.Concat(workloads(), runnerWorkloads(), vectorWorkloads()) {
		if len(os.Args) > 1 && !slices.ContainsFunc(os.Args[1:], func(name string) bool { return strings.Contains(w.title, name) }) {
			continue
		}
		inputs := folder(must(os.MkdirTemp(dir, "inputs")))
		command := w.prepare(inputs, llvm)
		theirs := measure(inputs, llvm, command)
		if _, err := os.Stat(filepath.Join(string(inputs), unlowered)); err == nil {
			command[1] = unlowered
		}
		own := measure(inputs, ours, command)
		if theirs.output != own.output {
			log.Fatalf("%s: the outputs differ", w.title)
		}
		fmt.Printf("| %s | %s | %s | %.1fx | %d MB | %d MB |\n", w.title, rounded(theirs.wall), rounded(own.wall),
			theirs.wall.Seconds()/own.wall.Seconds(), theirs.megabytes, own.megabytes)
	}
}

type measurement struct {
	wall      time.Duration
	megabytes int
	output    [sha256.Size]byte
}

// measure runs a command with the tools of one folder. The time is the best of a few runs.
func measure(in folder, tools string, command []string) (m measurement) {
	start := func(args ...string) []byte {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Env = string(in), append(os.Environ(), "TOOLS="+tools)
		return must(cmd.Output())
	}
	command = slices.Concat([]string{filepath.Join(tools, command[0])}, command[1:])
	m.wall = time.Hour
	for n, first := 0, time.Now(); n < leastRuns || time.Since(first) < leastTime; n++ {
		began := time.Now()
		output := start(command...)
		m.wall = min(m.wall, time.Since(began))
		if filepath.Base(command[0]) == "lit" {
			_, output, _ = bytes.Cut(output, []byte("Total Discovered")) // what comes before has times in it
		}
		m.output = sha256.Sum256(output)
	}
	// A child inherits its parent's peak, so a small parent takes the reading.
	start(slices.Concat([]string{"time", "-f", "%M", "-o", "peak"}, command)...)
	m.megabytes = must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(filepath.Join(string(in), "peak"))))))) / 1024
	return m
}

func rounded(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func must[T any](v T, err error) T {
	if failed, ok := err.(*exec.ExitError); ok {
		log.Fatalf("%v\n%s", err, failed.Stderr)
	} else if err != nil {
		log.Fatal(err)
	}
	return v
}
