package trie

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestAgreesWithBuiltInMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	type version struct {
		trie Map[int]
		want map[uint64]int
	}
	versions := []version{{want: map[uint64]int{}}}
	for range 300 {
		from := versions[random.IntN(len(versions))]
		next, owner := version{from.trie, maps.Clone(from.want)}, new(Owner)
		for range random.IntN(20) {
			// Keys that share their low bits make deep tries.
			key := random.Uint64N(24) << (4 * random.UintN(15))
			if random.IntN(4) == 0 {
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
