package interp

// HasMachineCode reports whether the machine has made any.
func (m *Machine) HasMachineCode() bool { return len(m.exits) > 0 }

// WarmUp has each function interpreted until it has passed so many starts of itself and of its loops.
func (m *Machine) WarmUp(passes int) { m.warmUp = passes }
