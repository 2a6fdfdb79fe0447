package config

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
)

// googleTest is the options of lit.formats.GoogleTest.
type googleTest struct {
	Dirs               []string // where the programs are, relative to each directory of the suite
	Prefixes, Suffixes []string // of the programs' names
	RunUnder           []string
	Python             string // runs the programs that are Python scripts
}

// shard is a part of a GoogleTest program's cases.
type shard struct {
	program      string // its path in the suite
	index, count int    // count is 0 if the program is not divided
	listError    string // why the program's cases could not be listed
}

// casesDir returns the path in the suite under which the shard's cases are named. lit drops the
// last two components of a shard's path, and so it does even where they are not its numbers.
func (s *shard) casesDir() string {
	if s.count > 0 {
		return s.program
	}
	return location{path: s.program}.parent().parent().path
}

// maxShardSize is the most cases that one process runs.
const maxShardSize = 512

func (g *googleTest) command(program string, args ...string) []string {
	command := slices.Clone(g.RunUnder)
	if strings.HasSuffix(program, ".py") {
		command = append(command, g.Python)
	}
	return append(append(command, program), args...)
}

// addGoogleTests adds the shards of the programs that belong to a directory.
func (f *finder) addGoogleTests(ctx context.Context, dir location, config *Config) error {
	for _, subdir := range config.googleTest.Dirs {
		holder := dir.child(subdir)
		files, _, _ := list(holder.source()) // most directories have no such subdirectory
		for _, name := range files {
			if err := f.addGoogleTest(ctx, holder.child(name), config); err != nil {
				return err
			}
		}
	}
	return nil
}

// addGoogleTest adds the shards of a file, if it is named like a test program.
func (f *finder) addGoogleTest(ctx context.Context, at location, config *Config) error {
	g, program, name := config.googleTest, at.source(), path.Base(at.path)
	if strings.HasPrefix(name, ".") || !hasAny(name, g.Prefixes, strings.HasPrefix) ||
		!hasAny(name, g.Suffixes, strings.HasSuffix) {
		return nil
	}
	if f.programs[program] {
		f.warn("Skip adding %s since it has been added to the test pool", python.Repr(program))
		return nil
	}
	f.programs[program] = true
	add := func(suffix string, s shard) error {
		s.program = at.path
		return f.add(ctx, &Test{Suite: at.suite, Config: config, Path: at.path + suffix, file: program, shard: &s})
	}

	cases, err := f.countCases(ctx, program, config)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil: // a test stands for the program, so that a broken one cannot go unnoticed
		problem := fmt.Sprintf("unable to discover google-tests in %s: %v", python.Repr(program), err)
		f.warn("%s", problem)
		return add("/failed_to_discover_tests_from_gtest", shard{listError: problem})
	case f.opts.NoGTestSharding:
		return add("", shard{})
	}
	count := shardCount(cases, f.opts.cores())
	for index := range count {
		if err := add(fmt.Sprintf("/%d/%d", index, count), shard{index: index, count: count}); err != nil {
			return err
		}
	}
	return nil
}

// cores returns how many shards of a program are wanted to keep the machine busy.
func (o *Options) cores() int {
	if o.Distributed {
		return 8 // every machine must arrive at the same list of tests
	}
	return runtime.NumCPU()
}

// shardCount halves the size of the shards until each core has one.
func shardCount(cases, cores int) int {
	for size := maxShardSize; ; size /= 2 {
		if count := (cases + size - 1) / size; count >= cores || size == 1 {
			return count
		}
	}
}

func (f *finder) countCases(ctx context.Context, program string, config *Config) (int, error) {
	var listing bytes.Buffer
	command := config.googleTest.command(program, "--gtest_list_tests", "--gtest_filter=-*DISABLED_*")
	status, err := runProgram(ctx, command, tool.Call{
		Dir: f.opts.Dir, Env: config.Environment, Stdout: &listing, Stderr: f.opts.Stderr,
	})
	if err == nil && status != 0 {
		err = fmt.Errorf("it exited with status %d. Process output: %s", status, python.Repr(listing.String()))
	}
	// Cases are indented under their suites.
	return strings.Count("\n"+listing.String(), "\n  "), err
}

// shardRun is one run of a shard.
type shardRun struct {
	test      *Test
	command   []string
	variables []string // the GTEST_ variables that it ran with
	output    string
	status    int
}

func (t *Test) runShard(ctx context.Context) Result {
	opts := t.Suite.opts
	switch {
	case t.Config.Unsupported:
		return Result{Code: unsupported, Output: "Test is unsupported"}
	case t.shard.listError != "":
		return Result{Code: failed, Output: t.shard.listError}
	case opts.NoExecute:
		return Result{Code: passed}
	}
	scratch, err := os.MkdirTemp("", "mlirtest-gtest")
	if err != nil {
		return Result{Code: unresolved, Output: err.Error()}
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	reportFile := filepath.Join(scratch, filepath.Base(t.file)+".json")

	run := shardRun{
		test:      t,
		command:   append(opts.ValgrindCommand(), t.Config.googleTest.command(t.file)...),
		variables: t.shardVariables(reportFile),
	}
	var output shell.Output
	env := parseEnvironment(slices.Concat(t.Config.Environment, run.variables)).pairs()
	run.status, err = runProgram(ctx, run.command, tool.Call{Dir: opts.Dir, Env: env, Stdout: &output, Stderr: &output})
	if err != nil {
		return Result{Code: unresolved, Output: err.Error()}
	}
	run.output = output.String()

	data, err := os.ReadFile(reportFile)
	var report shardReport
	var problem string
	if ctx.Err() != nil {
		return Result{Code: failed, Output: run.header() + run.transcript()}
	} else if err != nil {
		problem = "shard JSON output does not exist: " + reportFile
	} else if err := json.Unmarshal(data, &report); err != nil {
		problem = "shard JSON output is malformed: " + err.Error()
	} else {
		return run.judge(&report)
	}
	return Result{Code: failed, Output: run.header() + run.transcript() + problem}
}

func (t *Test) shardVariables(reportFile string) []string {
	opts := t.Suite.opts
	variables := []string{"GTEST_OUTPUT=json:" + reportFile, "GTEST_SHUFFLE=0"}
	if opts.Order == "random" {
		variables[1] = "GTEST_SHUFFLE=1"
	}
	if t.shard.count == 0 {
		return variables
	}
	return append(variables,
		"GTEST_TOTAL_SHARDS="+cmp.Or(opts.getenv("GTEST_TOTAL_SHARDS"), strconv.Itoa(t.shard.count)),
		"GTEST_SHARD_INDEX="+cmp.Or(opts.getenv("GTEST_SHARD_INDEX"), strconv.Itoa(t.shard.index)))
}

func (r *shardRun) header() string {
	return "Script(shard):\n--\n" + strings.Join(slices.Concat(r.variables, r.command), " ") + "\n--\n"
}

func (r *shardRun) transcript() string {
	return fmt.Sprintf("\n%s\n--\nexit: %d\n--\n", r.output, r.status)
}

// judge makes results of the shard and its cases from the program's report.
func (r *shardRun) judge(report *shardReport) Result {
	result := Result{Code: passed}
	var failures strings.Builder
	for _, suite := range report.Suites {
		for _, c := range suite.Cases {
			if c.Result == "SUPPRESSED" { // disabled
				continue
			}
			test := *r.test
			test.Path = child(r.test.shard.casesDir(), suite.Name+"/"+c.Name)
			outcome := r.judgeCase(suite.Name+"."+c.Name, c)
			result.Cases = append(result.Cases, Case{&test, outcome})
			failures.WriteString(outcome.Output)
			if outcome.Code == failed {
				failures.WriteByte('\n')
			}
		}
	}
	result.Replaced = r.status == 0 || failures.Len() > 0
	if r.status == 0 && failures.Len() == 0 {
		return result
	}
	if r.test.Suite.opts.Order == "random" {
		r.variables = append(r.variables, "GTEST_RANDOM_SEED="+report.Seed.String())
	}
	// With no case to blame, as when a sanitizer finds a leak at exit, show all of the output.
	result.Code, result.Output = failed, r.header()+"\n"+cmp.Or(failures.String(), r.transcript())
	return result
}

func (r *shardRun) judgeCase(name string, c caseReport) Result {
	result := Result{Code: passed}
	result.Elapsed, _ = time.ParseDuration(c.Time) // a missing time is zero
	script := "Script:\n--\n" + strings.Join(r.command, " ") + " --gtest_filter=" + name + "\n--\n"
	switch {
	case len(c.Failures) > 0:
		result.Code, result.Output = failed, script+r.outputOf(name)
		for _, f := range c.Failures {
			result.Output += f.Failure + "\n"
		}
	case c.Result == "SKIPPED":
		result.Code = skipped
	case c.Result != "COMPLETED":
		result.Code, result.Output = unresolved, script+"unresolved test result\n"
	}
	return result
}

// outputOf returns what a failed case printed, and a blank line after it.
func (r *shardRun) outputOf(name string) string {
	_, rest, _ := strings.Cut(strings.ReplaceAll(r.output, "\r\n", "\n"), "[ RUN      ] "+name+"\n")
	if text, _, _ := strings.Cut(rest, "[  FAILED  ] "+name); text != "" {
		return text + "\n"
	}
	return ""
}
