package term

// constructions maps constructions to their results. Its keys are large, and a built-in map spends most of its time hashing and moving them.
type constructions struct {
	// slots is an open-addressed index: the upper half of a hash, and one more than the number of an entry.
	slots  []uint64
	chunks []*[chunkSize]construction
	count  int
}

type construction struct {
	key    key
	result Term
}

type key struct {
	op     Op
	sort   Sort
	symbol *Symbol
	field  *Field
	args   [3]Term
}

const chunkSize = 64

func (k *key) hash() uint32 {
	const odd = 0x9e3779b97f4a7c15
	h := uint64(k.op)<<8 | uint64(k.sort)
	if k.symbol != nil {
		h += uint64(k.symbol.Index) << 16
	} else if k.field != nil {
		h += k.field.Offset << 16
	}
	for _, arg := range k.args {
		if h = (h ^ h>>32 ^ arg.k) * odd; arg.n != nil {
			if h += uint64(arg.n.id); arg.n.large != nil {
				h += uint64(arg.n.large.Bits()[0]) + uint64(arg.n.large.BitLen())
			}
		}
	}
	return uint32((h ^ h>>32) * odd >> 32)
}

// find gives the construction with a key, or nil and the slot for it.
func (m *constructions) find(k *key, hash uint32) (*construction, *uint64) {
	for i := hash; len(m.slots) > 0; i++ {
		slot := &m.slots[int(i)&(len(m.slots)-1)]
		if *slot == 0 {
			return nil, slot
		} else if number := uint32(*slot) - 1; uint32(*slot>>32) == hash {
			if c := &m.chunks[number/chunkSize][number%chunkSize]; c.key == *k {
				return c, slot
			}
		}
	}
	return nil, nil
}

func (m *constructions) get(k key) (result Term, ok bool) {
	if c, _ := m.find(&k, k.hash()); c != nil {
		return c.result, true
	}
	return Term{}, false
}

func (m *constructions) set(k key, result Term) {
	if 2*m.count >= len(m.slots) {
		m.grow()
	}
	hash := k.hash()
	c, slot := m.find(&k, hash)
	if c == nil {
		if m.count%chunkSize == 0 {
			m.chunks = append(m.chunks, new([chunkSize]construction))
		}
		c = &m.chunks[m.count/chunkSize][m.count%chunkSize]
		m.count++
		*slot = uint64(hash)<<32 | uint64(m.count)
	}
	*c = construction{k, result}
}

func (m *constructions) grow() {
	slots := make([]uint64, max(4*len(m.slots), chunkSize))
	for _, slot := range m.slots {
		for i := int(slot >> 32); slot != 0; i++ {
			if free := &slots[i&(len(slots)-1)]; *free == 0 {
				*free, slot = slot, 0
			}
		}
	}
	m.slots = slots
}
