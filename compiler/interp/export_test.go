package interp

// HasMachineCode reports whether the machine has made any.
func (m *Machine) HasMachineCode() bool { return len(m.exits) > 0 }
