package blamed

type Bus struct{ listeners []func(string) }

func (b *Bus) Listen(listener func(string)) {
	if listener != nil {
		b.listeners = append(b.listeners, listener)
	}
}

func (b *Bus) Drop(i int) {
	if 0 <= i && i < len(b.listeners) {
		b.listeners[i] = nil
	}
}

func (b *Bus) Send(text string) { // want bug
	for _, listener := range b.listeners {
		listener(text)
	}
}

type Hooks struct{ all []func(int) }

func (h *Hooks) Add(hook func(int)) { h.all = append(h.all, hook) }

func (h *Hooks) Run() { // want conditional
	for i, hook := range h.all {
		hook(i)
	}
}

type Slot struct{ N int }

// Slots loses one only after more calls than a search makes.
type Slots struct {
	byName map[string]*Slot
	puts   int
}

func NewSlots() *Slots { return &Slots{byName: map[string]*Slot{}} }

func (s *Slots) Put(name string) {
	s.byName[name] = &Slot{}
	if s.puts++; s.puts == 100_000 {
		s.byName[name] = nil
	}
}

func (s *Slots) Get(name string) int { // want unknown
	if slot, ok := s.byName[name]; ok {
		return slot.N
	}
	return 0
}
