package table

var names []string

func Register(name string) { names = append(names, name) }

func Names() []string { return names }
