package record_test

import (
	"testing"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
)

func TestEqualValuesGiveOneType(t *testing.T) {
	values := []ir.Attr{record.Int(2), record.Int(3), ir.TypeOf(ir.F64)}
	explicit := ir.Must(Matrix.NewType(values...))
	values[0] = record.Int(7)
	explicit.All()[1] = record.Int(7)
	if implied := ir.Must(Matrix.NewType(record.Int(2), record.Int(3))); implied != explicit || implied.Int("rows") != 2 {
		t.Errorf("%v is not %v", implied, explicit)
	}
	namesake := &record.Def{Name: Matrix.Name, Fields: Matrix.Fields}
	if other := ir.Must(namesake.NewType(record.Int(2), record.Int(3))); Matrix.Declares(other) {
		t.Error("two declarations share a type because they share a name")
	}
}

func TestConstructorRefusesWrongValues(t *testing.T) {
	one := record.Int(1)
	for want, values := range map[string][]ir.Attr{
		"toy.matrix needs a value for 'columns'":    {one},
		`'rows' of toy.matrix cannot be "two"`:      {ir.Str("two"), one},
		"toy.matrix has 3 fields, but got 4 values": {one, one, nil, one},
	} {
		if _, err := Matrix.NewType(values...); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestUndeclaredFieldPanics(t *testing.T) {
	defer func() {
		if said := recover(); said != "record: toy.matrix has no field 'colums'" {
			t.Errorf("got %v", said)
		}
	}()
	ir.Must(Matrix.NewType(record.Int(2), record.Int(3))).Int("colums")
}
