package config

import "encoding/json"

// shardReport is the JSON that a GoogleTest program writes.
type shardReport struct {
	Seed   json.Number
	Suites []suiteReport
}

type suiteReport struct {
	Name  string
	Cases []caseReport
}

type caseReport struct {
	Name, Result, Time string
	Failures           []struct{ Failure string }
}

func (r *shardReport) UnmarshalJSON(data []byte) error {
	return decodeKeys(data, map[string]any{"random_seed": &r.Seed, "testsuites": &r.Suites})
}

func (r *suiteReport) UnmarshalJSON(data []byte) error {
	return decodeKeys(data, map[string]any{"name": &r.Name, "testsuite": &r.Cases})
}

func (r *caseReport) UnmarshalJSON(data []byte) error {
	var failures json.RawMessage
	err := decodeKeys(data, map[string]any{"name": &r.Name, "result": &r.Result, "time": &r.Time, "failures": &failures})
	// GoogleTest lets a case record a property of this very name. Real failures come after it.
	if err != nil || len(failures) == 0 || failures[0] != '[' {
		return err
	}
	return json.Unmarshal(failures, &r.Failures)
}

// decodeKeys decodes the members of an object that have exactly these keys. RecordProperty adds
// members of any other name, and a struct would take "Name" or "RESULT" for its own.
func decodeKeys(data []byte, targets map[string]any) error {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		return err
	}
	for key, target := range targets {
		if value, ok := members[key]; ok {
			if err := json.Unmarshal(value, target); err != nil {
				return err
			}
		}
	}
	return nil
}
