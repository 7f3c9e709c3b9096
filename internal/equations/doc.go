// Package equations describes all the executions of a function by generalised
// heaps: effects built from definite ones by composition, merge, write and recursion.
//
// The head of each loop, and each recursive function, has a symbol Rec that stands for
// all that happens from there until the function returns. For
//
//	Inc:  goto {p = null -> Exit}
//	      p.Key := p.Key + 1
//	      p := p.Next
//	      goto {true -> Inc}
//	Exit: halt
//
// the equation is
//
//	Body(Inc) = merge⟨(LI(p) = null, ε), (LI(p) ≠ null, σ1 ∘ Rec(Inc))⟩
//	σ1 = {p ↦ LI(LI(p).Next), LI(p).Key ↦ LI(LI(p).Key) + 1}
//
// Nothing is approximated: reducing the equations in a concrete heap is running the program.
package equations
