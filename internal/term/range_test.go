package term

import "testing"

// ranges lists every range of a sort.
func ranges(s Sort) (all []Range) {
	for lo := range s.Mask() + 1 {
		for span := range s.Mask() + 1 {
			all = append(all, Range{s, lo, span})
		}
	}
	return all
}

func values(r Range) (all []uint64) {
	for i := range r.Span + 1 {
		all = append(all, (r.Lo+i)&r.Sort.Mask())
	}
	return all
}

func TestUnaryRangesAtEightBits(t *testing.T) {
	for _, r := range ranges(I8) {
		lo, hi := r.Unsigned()
		least, most := r.Signed()
		zext, sext, trunc := unaryRange(OpZExt, I16, r), unaryRange(OpSExt, I16, r), unaryRange(OpTrunc, 4, r)
		scale := r.Lo ^ r.Span
		scaled := r.Scale(scale)
		for _, v := range values(r) {
			if signed := I8.Signed(v); v < lo || v > hi || signed < least || signed > most || v&^r.ones() != 0 ||
				!zext.Contains(v) || !sext.Contains(uint64(signed)) || !trunc.Contains(v) || !scaled.Contains(v*scale) {
				t.Fatalf("%+v loses %d", r, v)
			}
		}
		if !r.Contains(r.NearestZero()) {
			t.Fatalf("%+v does not contain its NearestZero", r)
		}
	}
}

// Pairs are exhausted at four bits; the code does not depend on the width.
func TestBinaryRangesAtFourBits(t *testing.T) {
	const s Sort = 4
	ops := []Op{OpEq, OpULt, OpSLt, OpMul, OpUDiv, OpSDiv, OpURem, OpSRem, OpBitAnd, OpBitOr, OpBitXor, OpShl, OpLShr, OpAShr}
	for _, a := range ranges(s) {
		for _, b := range ranges(s) {
			inA, inB := values(a), values(b)
			join, sum := a.Join(b), a.Add(b)
			meet, overlap := a.Meet(b)
			covered, shared := true, false
			for _, y := range inB {
				covered, shared = covered && a.Contains(y), shared || a.Contains(y)
				if !join.Contains(y) || a.Contains(y) && !meet.Contains(y) {
					t.Fatalf("the join or meet of %+v and %+v loses %d", a, b, y)
				}
			}
			if covered != a.Covers(b) || shared != overlap || shared != a.Overlaps(b) || !join.Covers(a) {
				t.Fatalf("%+v and %+v are compared wrongly", a, b)
			}
			for _, op := range ops {
				result := s
				if op.Compares() {
					result = Bool
				}
				r := binaryRange(op, result, a, b)
				for _, x := range inA {
					for _, y := range inB {
						if !r.Contains(fold(op, result, s, x, y, 0)) || !sum.Contains(x+y) {
							t.Fatalf("%v of %+v and %+v is %+v, which loses %d and %d", op, a, b, r, x, y)
						}
					}
				}
			}
		}
	}
}
