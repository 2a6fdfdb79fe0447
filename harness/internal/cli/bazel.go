package cli

import (
	"cmp"
	"fmt"
	"os"
	"strconv"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// joinBazel follows Bazel's test protocol wherever no flag says otherwise.
// See https://bazel.build/reference/test-encyclopedia.
func (o *options) joinBazel(call *tool.Call) error {
	o.xunitFile = cmp.Or(o.xunitFile, call.Getenv("XML_OUTPUT_FILE"))
	o.TempDir = call.Getenv("TEST_TMPDIR")
	if only := call.Getenv("TESTBRIDGE_TEST_ONLY"); only != "" && o.filter == nil {
		var err error
		if o.filter, err = compileFilter(only); err != nil {
			return fmt.Errorf("TESTBRIDGE_TEST_ONLY: %w", err)
		}
	}
	total, index := call.Getenv("TEST_TOTAL_SHARDS"), call.Getenv("TEST_SHARD_INDEX")
	if total == "" || o.Shards != 0 {
		return nil
	}
	shards, totalErr := strconv.Atoi(total)
	shard, indexErr := strconv.Atoi(index)
	if totalErr != nil || indexErr != nil || shard < 0 || shard >= shards {
		return fmt.Errorf("TEST_SHARD_INDEX is '%s', but must be from 0 to below TEST_TOTAL_SHARDS, which is '%s'", index, total)
	}
	o.Shards, o.shard = shards, shard+1
	if status := call.Getenv("TEST_SHARD_STATUS_FILE"); status != "" {
		// The file tells Bazel that its shards are not each running everything.
		return os.WriteFile(call.Path(status), nil, 0o666)
	}
	return nil
}
