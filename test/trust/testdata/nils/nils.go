package nils

type config struct{ size int }

type Option func(*config)

func WithSize(size int) Option { return func(c *config) { c.size = size } }

func Try(o Option) { // want !proved
	if o != nil {
		o(nil)
	}
}

func Apply(o Option) { // want proved
	if o != nil {
		o(&config{})
	}
}

type Filler interface{ Fill(map[string]int) }

type Defaults struct{}

func (Defaults) Fill(m map[string]int) { m["size"] = 1 }

func fill(f Filler, m map[string]int) {
	if f != nil {
		f.Fill(m)
	}
}

func Load(f Filler, fresh bool) { // want bug
	var m map[string]int
	if fresh {
		m = map[string]int{}
	}
	fill(f, m)
}

func LoadFresh(f Filler) { fill(f, map[string]int{}) } // want proved
