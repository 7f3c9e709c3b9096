package decoded

import "encoding/json"

type counter struct {
	Name   string
	counts map[string]int
}

func newCounter() *counter { return &counter{counts: map[string]int{}} }

func Fresh() { newCounter().add() } // want proved

func (c *counter) add() { c.counts[c.Name]++ }

func decode(data []byte, into any) bool { return json.Unmarshal(data, into) == nil }

func Count(data []byte) { // want !proved
	var c *counter
	if decode(data, &c) && c != nil {
		c.add()
	}
}

type Meter struct {
	name  string
	scale int
}

func NewMeter() *Meter { return &Meter{scale: 1} }

func (m *Meter) Read(raw int) int { return raw / m.scale } // want !proved

func Load(data []byte) (meters []*Meter) {
	var into any = &meters
	decode(data, into)
	return meters
}

type Gauge struct{ scale int }

func NewGauge() *Gauge { return &Gauge{scale: 1} }

func (g *Gauge) Read(raw int) int { return raw / g.scale } // want !proved

type Panel struct{ Gauges map[string]*Gauge }

func load[T any](data []byte) (value T) {
	decode(data, &value)
	return value
}

func LoadPanel(data []byte) Panel { return load[Panel](data) }
