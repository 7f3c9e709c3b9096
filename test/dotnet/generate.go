package dotnet

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// support is what the random methods work on. Trace records the order in which handlers and filters run.
const support = `using System;
struct Pair { public int X; public long Y; public byte Z; public void Bump(int n) { X += n; Z++; } }
struct Nest { public Pair P; public short S; }
class Box { public int V; public Pair P; public virtual int Get() { return V; } }
class Twice : Box { public override int Get() { return 2 * base.Get(); } }
static class P {
static long trace;
static bool Trace(int n, bool b) { trace = trace * 31 + n; return b; }
static void Swap(ref int x, ref int y) { int t = x; x = y; y = t + 1; }
static int Fail(int n) { try { return 100 / (n & 3); } finally { Trace(n, true); } }
static int Code(Exception e) {
  return e is DivideByZeroException ? 1 : e is OverflowException ? 2 : e is IndexOutOfRangeException ? 3 : e is NullReferenceException ? 4 :
    e is InvalidCastException ? 5 : e is ArgumentException ? 6 : e is InvalidOperationException ? 7 : 8;
}
static void Run(int n, Func<int, int, long, long> f) {
  int[] v = { 0, 1, -1, 7, 100, int.MaxValue, int.MinValue, -12345 };
  for (int i = 0; i < 3; i++) {
    string result;
    trace = 0;
    try { result = f(v[(n + i) %% 8], v[(n / 8 + 3 * i) %% 8], (long)v[(n / 64 + 5 * i) %% 8] << (16 * i)).ToString(); }
    catch (Exception e) { result = "exception " + Code(e).ToString(); }
    Console.WriteLine("M" + n.ToString() + " " + result + " " + trace.ToString());
  }
}
%s}
`

const prologue = `public static long M%d(int a, int b, long c) {
uint u = (uint)b; ulong w = (ulong)c; byte y = (byte)a; short h = (short)b; double d = a / 4.0; float f = b; int? q = null;
int[] r = { 3, a, b, -9 }; long[,] g = new long[2, 3]; Pair[] ps = new Pair[3]; Pair p = new Pair(); Nest n = new Nest();
Box o = (a & 1) == 0 ? new Box() : new Twice(); object any = a;
`

const epilogue = `return a + 3L * b + 5 * c + u + (long)w + y + h + r[0] + 7 * r[1] + r[2] + r[3] + g[0, 1] + g[1, 2] + ps[0].X + ps[1].Y + ps[2].Z +
  p.X + p.Y + p.Z + n.P.X + n.P.Y + n.S + (q ?? 5) + (o == null ? 0 : o.Get() + o.P.X) + (d == d ? BitConverter.DoubleToInt64Bits(d) : 1) + (f < a ? 1 : 0);
}
`

var (
	integers   = []string{"int", "long", "uint", "ulong", "byte", "short", "sbyte", "ushort", "char"}
	exceptions = []string{"DivideByZeroException", "OverflowException", "ArithmeticException", "IndexOutOfRangeException", "ArgumentException", "Exception"}
)

type generator struct {
	*rand.Rand
	// beyondMono allows what Mono gets wrong: filters that throw, and dividing the least number by -1.
	beyondMono bool
	names      int
}

// Program is C# whose Main prints what some methods give. Each depends only on its number.
func Program(first, count uint64, beyondMono bool) string {
	var methods, calls strings.Builder
	for n := first; n < first+count; n++ {
		g := &generator{Rand: rand.New(rand.NewPCG(n, 7)), beyondMono: beyondMono}
		fmt.Fprintf(&methods, prologue+"%s%s", n, g.block(3, 6, place{}), epilogue)
		fmt.Fprintf(&calls, "Run(%d, M%[1]d);\n", n)
	}
	return fmt.Sprintf(support, methods.String()+"static void Main() {\n"+calls.String()+"}\n")
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) index(depth, length int) string {
	if g.IntN(12) == 0 {
		return "(" + g.number("int", depth) + " & 7)"
	}
	return fmt.Sprintf("(int)((uint)%s %% %d)", g.number("int", depth), length)
}

// variable is a place of one of the four widest integer types.
func (g *generator) variable(typ string, depth int) string {
	switch {
	case typ == "uint":
		return "u"
	case typ == "ulong":
		return "w"
	case typ == "long" && depth > 0 && g.IntN(3) == 0:
		return g.pick("g["+g.index(depth-1, 2)+", "+g.index(depth-1, 3)+"]", "ps["+g.index(depth-1, 3)+"].Y")
	case typ == "long":
		return g.pick("c", "c", "p.Y", "n.P.Y")
	case depth > 0 && g.IntN(3) == 0:
		return g.pick("r["+g.index(depth-1, 4)+"]", "ps["+g.index(depth-1, 3)+"].X", "o.V", "o.P.X")
	}
	return g.pick("a", "b", "a", "b", "p.X", "n.P.X")
}

// number is never constant, so that the compiler has nothing to reject.
func (g *generator) number(typ string, depth int) string {
	if depth <= 0 {
		return g.variable(typ, 0)
	}
	left, other := g.number(typ, depth-1), integers[g.IntN(4)]
	switch g.IntN(14) {
	case 0, 1, 2:
		return fmt.Sprintf("(%s %s %s)", left, g.pick("+", "-", "*", "&", "|", "^"), g.number(typ, depth-1))
	case 3:
		return fmt.Sprintf("(%s %s %s)", left, g.pick("+", "*", "/", "%", "^"), g.pick("2", "3", "10", "255", "65537", "2147483647"))
	case 4:
		operator, divisor := g.pick("/", "%"), "("+g.number(typ, depth-1)+g.pick("", " | 1", " | 1")+")"
		if !g.beyondMono {
			divisor = "(" + divisor + " & 1023)"
		}
		return fmt.Sprintf("(%s %s %s)", left, operator, divisor)
	case 5:
		return fmt.Sprintf("(%s %s %s)", left, g.pick("<<", ">>"), g.number("int", depth-1))
	case 6:
		return fmt.Sprintf("checked(%s %s %s)", g.variable(typ, 0), g.pick("+", "-", "*"), g.variable(typ, 0))
	case 7:
		return fmt.Sprintf("(%s)(%s)%s", typ, g.pick(integers...), g.number(other, depth-1))
	case 8:
		return fmt.Sprintf("(%s)checked((%s)%s)", typ, g.pick(integers...), g.pick(g.variable(other, 0), "y", "h", "y", "d"))
	case 9:
		return fmt.Sprintf("(%s ? %s : ~%s)", g.condition(depth-1), left, g.number(typ, depth-1))
	case 10:
		return fmt.Sprintf("(%s)%s", typ, g.pick("y", "h", "p.Z", "n.S", "o.Get()", "(q ?? b)", "r.Length", "(int)any", "Fail("+g.number("int", depth-1)+")"))
	}
	return g.variable(typ, depth)
}

func (g *generator) condition(depth int) string {
	typ, order := integers[g.IntN(4)], g.pick("<", "<=", ">", ">=", "==", "!=")
	switch g.IntN(8) {
	case 0:
		if depth > 0 {
			return fmt.Sprintf("(%s %s !%s)", g.condition(depth-1), g.pick("&&", "||", "^", "&"), g.condition(depth-1))
		}
	case 1:
		return fmt.Sprintf("(%s %s %s)", g.pick("d", "f", "q"), order, g.pick("a", "b", "h"))
	case 2:
		return g.pick("(any is int)", "(o is Twice)", "(q.HasValue)")
	}
	return fmt.Sprintf("(%s %s %s)", g.number(typ, depth), order, g.number(typ, depth))
}

// place says which jumps are allowed.
type place struct{ inLoop, inCatch, inFinally bool }

func (g *generator) block(depth, most int, at place) string {
	var text strings.Builder
	for range 1 + g.IntN(most) {
		text.WriteString(g.statement(depth, at) + "\n")
	}
	return text.String()
}

func (g *generator) statement(depth int, at place) string {
	g.names++
	name := g.names
	switch choice := g.IntN(12); {
	case depth > 0 && choice < 3:
		return g.try(depth-1, at)
	case depth > 0 && choice == 3:
		return fmt.Sprintf("if %s { %s} else { %s}", g.condition(1), g.block(depth-1, 2, at), g.block(depth-1, 2, at))
	case depth > 0 && choice == 4:
		at.inLoop = true
		return fmt.Sprintf("for (int i%d = 0; i%[1]d < 3; i%[1]d++) { b += i%[1]d; %s}", name, g.block(depth-1, 3, at))
	case depth > 0 && choice == 5:
		return fmt.Sprintf("switch (%s & 3) { case 0: %s goto case 2; case 1: break; case 2: %s break; }", g.number("int", 1), g.simple(), g.statement(depth-1, at))
	case choice == 6:
		jumps := []string{"throw new ArgumentException();", "throw new InvalidOperationException();"}
		if at.inLoop {
			jumps = append(jumps, "break;", "continue;", "continue;")
		}
		if at.inCatch {
			jumps = append(jumps, "throw;", "throw;")
		}
		if !at.inFinally {
			jumps = append(jumps, "return c + a;")
		}
		return fmt.Sprintf("if (%s && (b & 1) == 0) %s", g.condition(1), g.pick(jumps...))
	}
	return g.simple()
}

func (g *generator) simple() string {
	typ := integers[g.IntN(4)]
	if g.IntN(2) == 0 {
		// Compilers differ on when a place is checked, so the value comes first.
		return fmt.Sprintf("{ %s t = %s; %s %s t; }", typ, g.number(typ, 3), g.variable(typ, 1), g.pick("=", "+=", "^=", "-="))
	}
	value, element := g.number("int", 2), "ps["+g.index(0, 3)+"]"
	return g.pick(
		"y += (byte)"+value+";", "h = (short)"+value+";", "n.S--;", "p = "+element+";", element+" = n.P;", "n.P = p;", "o.P = p;",
		g.pick("p", "n.P", "ps[1]")+".Bump("+value+");", "Swap(ref "+g.variable("int", 1)+", ref "+g.variable("int", 1)+");",
		"d = d "+g.pick("+", "-", "*", "/", "%")+" "+g.number(typ, 1)+";", "f = (float)(f * d);", "d = -d + f;", "q = q + "+value+";", "q = "+value+";",
		"any = "+g.pick("b", "a", "p", "c", "q")+";", "if (any is Pair) p = (Pair)any;", "if (a == 7) o = null;",
	)
}

func (g *generator) try(depth int, at place) string {
	text, catches := "try { "+g.block(depth, 3, at)+"}", g.IntN(3)
	for i := range catches {
		g.names++
		inner, filter := at, ""
		if inner.inCatch = true; i < catches-1 || g.IntN(2) == 0 {
			test := "(a > b || p.X != 0)"
			if g.beyondMono {
				test = g.condition(2)
			}
			filter = fmt.Sprintf("when (Trace(%d + b++, %s))", g.names, test)
		}
		text += fmt.Sprintf(" catch (%s) %s { Trace(%d, true); %s}", g.pick(exceptions...), filter, g.names, g.block(depth, 2, inner))
	}
	if g.names++; catches == 0 || g.IntN(2) == 0 {
		text += fmt.Sprintf(" finally { Trace(%d, true); %s}", g.names, g.block(depth, 2, place{inFinally: true}))
	}
	return text
}
