package trie

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// Keys that share their low bits make deep tries.
func TestSparseKeys(t *testing.T) {
	agreesWithBuiltInMaps(t, 20, 4, func(random *rand.Rand) uint64 { return random.Uint64N(24) << (4 * random.UintN(15)) })
}

func TestKeysThatFillPages(t *testing.T) {
	agreesWithBuiltInMaps(t, 200, 100, func(random *rand.Rand) uint64 { return 200 + random.Uint64N(700) + random.Uint64N(2)<<40 })
}

// agreesWithBuiltInMaps makes versions with up to so many changes each, of which one in so many is a deletion.
func agreesWithBuiltInMaps(t *testing.T, changes, deletions int, someKey func(*rand.Rand) uint64) {
	random := rand.New(rand.NewPCG(1, 2))
	type version struct {
		trie Map[int]
		want map[uint64]int
	}
	versions := []version{{want: map[uint64]int{}}}
	for range 300 {
		from := versions[random.IntN(len(versions))]
		next, owner := version{from.trie, maps.Clone(from.want)}, new(Owner)
		if random.IntN(8) == 0 {
			owner = nil
		}
		for range random.IntN(changes) {
			if key := someKey(random); random.IntN(deletions) == 0 {
				next.trie.Delete(owner, key)
				delete(next.want, key)
			} else {
				next.want[key] = 1 + random.IntN(3)
				next.trie.Set(owner, key, next.want[key])
			}
		}
		versions = append(versions, next)
	}
	for i, v := range versions {
		if got := maps.Collect(v.trie.All); !maps.Equal(got, v.want) {
			t.Fatalf("version %d holds %v, want %v", i, got, v.want)
		}
		for range 20 {
			key := someKey(random)
			if got, ok := v.trie.Get(key); got != v.want[key] || ok != (got != 0) {
				t.Fatalf("version %d binds %d to %d (%t), want %d", i, key, got, ok, v.want[key])
			}
		}
		other := versions[random.IntN(len(versions))]
		patched := maps.Clone(v.want)
		Diff(v.trie, other.trie, func(key uint64, before, after int) {
			if got, _ := v.trie.Get(key); before != got || before == after {
				t.Fatalf("Diff says that %d goes from %d to %d, but it is %d", key, before, after, got)
			}
			patched[key] = after
		})
		if maps.DeleteFunc(patched, func(_ uint64, v int) bool { return v == 0 }); !maps.Equal(patched, other.want) {
			t.Fatalf("applying the Diff gives %v, want %v", patched, other.want)
		}
	}
}
