package ir

// Builder creates operations at an insertion point.
type Builder struct {
	Point
	Loc      Loc       // given to each new operation
	Inserted func(*Op) // if set, is told of each operation that the builder inserts
}

// Point is a place for new operations: before Before, or at the end of Block if that is nil.
type Point struct {
	Block  *Block
	Before *Op
}

// Before returns a builder that inserts just before op, at op's location.
func Before(op *Op) *Builder { return &Builder{Point: Point{op.Block(), op}, Loc: op.Loc} }

// AtEnd returns a builder that appends to the block.
func AtEnd(block *Block, loc Loc) *Builder { return &Builder{Point: Point{Block: block}, Loc: loc} }

// SetBefore moves the insertion point to just before op.
func (b *Builder) SetBefore(op *Op) { b.Point = Point{op.Block(), op} }

// SetAfter moves the insertion point to just after op.
func (b *Builder) SetAfter(op *Op) { b.Point = Point{op.Block(), op.next} }

// SetStart moves the insertion point to the start of the block.
func (b *Builder) SetStart(block *Block) { b.Point = Point{block, block.First()} }

// SetEnd moves the insertion point to the end of the block.
func (b *Builder) SetEnd(block *Block) { b.Point = Point{Block: block} }

// SetAfterValue moves the insertion point to the first place where v is available.
func (b *Builder) SetAfterValue(v *Value) {
	if v.op != nil {
		b.SetAfter(v.op)
	} else {
		b.SetStart(v.Block())
	}
}

// In runs build with the insertion point at the end of the block, and then restores the point.
func (b *Builder) In(block *Block, build func()) {
	saved := b.Point
	b.SetEnd(block)
	build()
	b.Point = saved
}

// Insert places a detached operation, and returns it.
func (b *Builder) Insert(op *Op) *Op {
	b.Block.Insert(op, b.Before)
	if b.Inserted != nil {
		b.Inserted(op)
	}
	return op
}

// Create builds any operation.
func (b *Builder) Create(def *OpDef, spec Spec) *Op { return b.Insert(NewOp(def, b.Loc, spec)) }

// CreateChecked is Create, but panics if an operand or a result has a type that the definition does
// not allow. The dialects' New functions use it.
func (b *Builder) CreateChecked(def *OpDef, spec Spec) *Op {
	op := NewOp(def, b.Loc, spec)
	if err := verifyTypes(op); err != nil {
		op.DropReferences()
		panic(withoutOps(err, op.Loc))
	}
	return b.Insert(op)
}

// New builds an operation whose one result has an inferred type, and returns that result.
func (b *Builder) New(def *OpDef, operands ...*Value) *Value {
	return b.Create(def, Spec{Operands: operands}).Result(0)
}

// NewAs builds an operation with one result of type t, and returns that result.
func (b *Builder) NewAs(def *OpDef, t Type, operands ...*Value) *Value {
	return b.Create(def, Spec{Operands: operands, Types: []Type{t}}).Result(0)
}

// Do builds an operation from its operands alone, such as a terminator or a store.
func (b *Builder) Do(def *OpDef, operands ...*Value) *Op {
	return b.Create(def, Spec{Operands: operands})
}

// Clone inserts a deep copy of op. See [Op.Clone].
func (b *Builder) Clone(op *Op, m *Mapping) *Op {
	clone := b.Insert(op.Clone(m))
	if b.Inserted != nil {
		for _, r := range clone.Regions() {
			for inner := range r.All() {
				b.Inserted(inner)
			}
		}
	}
	return clone
}
