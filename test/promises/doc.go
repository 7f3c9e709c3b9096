// Package promises tests the assumed contracts of the Go front end against the real standard library.
//
// A prober, which is compiled from testdata/prober, calls each function on odd arguments: aliased, zero, nil, or with
// their fields changed. It prints each call as a Go function that goes on only if it sees what the real call did:
//
//	func Case7() {
//		b0 := []byte{32, 97}
//		a0 := b0[:2]
//		r0 := bytes.TrimSpace(a0)
//		if !(len(r0) == 1 && r0[0] == 97 && b0[0] == 32 && b0[1] == 97) { return }
//		clear(b0)
//		if !(r0[0] == 0) { return }
//		allowed()
//	}
//
// The engine runs that as it would in a proof, with the contract in place of the call. If no path gets to the end,
// the contract rules out something that happened, and is wrong. If the real call panicked, some path must fail.
package promises
