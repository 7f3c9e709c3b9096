// Code that no call runs at once, calls of the library's interfaces, and initialisation.
// The comment on a method lists the verdicts that it may have. The labels are model-labelled.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;

public interface IPolicy { int Delay(int attempt); }
public class Hooks { public Func<int, int> OnRetry; public int Count; }
public struct Pair { public Func<int> First; }
public abstract class Rule { public abstract int Apply(int n); }

public static class Iterators
{
    public static IEnumerable<int> Shares(int n) { for (int i = 0; i < n; i++) yield return 12 / (2 - i); } // want bug
    public static IEnumerable<int> Counts(int n) { for (int i = 0; i < n; i++) yield return i; } // want proved
    public static IEnumerable<int> Backwards(int[] a) { if (a != null) for (int i = a.Length; i > 0; i--) yield return a[i]; } // want bug
    public static IEnumerable<int> Each(int[] a) { if (a != null) for (int i = 0; i < a.Length; i++) yield return a[i]; } // want proved
    public static IEnumerable<int> EachOfNull(int[] a) { foreach (int x in a) yield return x; } // want conditional
    public static IEnumerable<T> Twice<T>(T x) { yield return x; yield return x; } // want proved
    public static IEnumerable Untyped(int n) { yield return 1; yield return 1 / (n - 4); } // want bug
    public static IEnumerator<int> Enumerator(int n) { yield return 1 / (n - 4); } // want bug
    public static IEnumerable<int> Cleans(int n) { int d = 0; try { yield return 1; d = 1; } finally { n /= d; } } // want bug
    public static IEnumerable<int> Nested(int n) { foreach (int x in Counts(n)) yield return x; } // want proved
    public static IEnumerable<int> PassesOn(int n) => Shares(n); // want bug
    public static object AsObject(int n) => Shares(n); // want unknown bug
    public static IEnumerable<int> Listed() => new List<int> { 1 }; // want proved
    public static IEnumerable<int> Query(int[] a) => a?.Select(x => 1 / (x - 4)); // want unknown bug
    public static IEnumerable<int> OfList(List<int> l) { if (l != null) foreach (int x in l) yield return x; } // want proved
    public static IEnumerable<int> Given(IEnumerable<int> all) => all; // want proved
    public static IEnumerable<Func<int>> OfLambdas(int n) { yield return () => 1 / (n - 4); } // want bug
    public static IEnumerable<int> Again(int[] a) { int[] b = a; a = null; yield return b == null ? 0 : 1; } // want proved
    public static IEnumerable<int> ChangedBetween(int[] a) { if (a?.Length != 1 || a[0] == 0) yield break; yield return 1; yield return 1 / a[0]; } // want proved, assuming does not change
}

public static class Lambdas
{
    public static Func<int, int> Divider(int by) => x => 100 / (by - 3); // want bug
    public static Func<int, int> SafeDivider(int by) => x => by > 0 ? x / by : 0; // want proved
    public static Func<int, int> OfArgument() => x => 100 / (x - 3); // want bug
    public static Func<string, int> OfNull() => s => s.Length; // want conditional
    public static Func<int, int> Indexer() { var a = new int[2]; return i => a[i]; } // want conditional
    public static Func<int> ChangedLater(int[] a) { if (a?.Length != 1 || a[0] == 0) return null; return () => 1 / a[0]; } // want unknown bug
    public static Func<int[]> ShowsState() { int[] a = { 1 }; return () => { a[0] = 1 / a[0]; return a; }; } // want unknown bug
    public static Lazy<int> Deferred(int n) => new Lazy<int>(() => 1 / n); // want unknown bug
    public static Func<int> Countdown() { int left = 3; return () => 6 / --left; } // want bug
    public static Func<int> Counter() { int count = 0; return () => ++count; } // want proved
    public static Func<int, Func<int, int>> Curried() => a => b => 1 / (a - b - 1); // want bug
    public static Func<int, Func<int, int>> SafeCurried() => a => b => a + b; // want proved
    static int Inverse(int n) => 1 / (n - 3);
    public static Func<int, int> Group() => Inverse; // want bug
    public static Func<int, int> Same(Func<int, int> f) => f; // want proved
    public static void ByOut(out Func<int, int> f) { f = Inverse; } // want unknown bug
    public static Hooks InField() => new Hooks { OnRetry = Inverse }; // want unknown bug
    public static Hooks SafeInField() => new Hooks { OnRetry = n => n }; // want proved
    public static void IntoArgument(Hooks h) { if (h != null) h.OnRetry = Inverse; } // want unknown bug
    public static Pair InStruct(int n) => new Pair { First = () => 1 / n }; // want unknown bug
    public static Func<int, int>[] InArray() => new Func<int, int>[] { Inverse }; // want unknown bug
    public static List<Func<int, int>> InList() => new List<Func<int, int>> { Inverse }; // want unknown bug
    public static Delegate Untold() => new Func<int, int>(Inverse); // want unknown bug
    public static Func<int, int> Hook;
    public static void IntoStatic() { Hook = Inverse; } // want unknown bug
    static readonly Func<int, int> kept = Inverse;
    public static Func<int, int> FromStatic() => kept; // want unknown bug
    public static int OnlyCalled(int n) { Func<int, int> f = x => 10 / x; return n > 0 ? f(n) : 0; } // want proved
}

public static class Hidden
{
    sealed class Linear : IPolicy { public int Step; public int Delay(int attempt) => 100 / (Step - 3); }
    sealed class Fixed : IPolicy { public int Delay(int attempt) => 100; }
    sealed class Halves : Rule { public override int Apply(int n) => 1 / (n - 3); }
    sealed class Closer : IDisposable { int uses = 2; public void Dispose() { uses = 2 / (uses - 1) - 1; } }

    public static IPolicy Policy(int step) => new Linear { Step = step }; // want bug
    public static IPolicy SafePolicy() => new Fixed(); // want proved
    public static void ToCallback(Action<IPolicy> use) { use?.Invoke(new Linear { Step = 3 }); } // want unknown bug
    public static void ToCallbackAsObject(Action<object> use) { use?.Invoke(new Linear { Step = 3 }); } // want unknown bug
    public static T AsAnyType<T>() where T : class => new Linear { Step = 3 } as T; // want unknown bug
    public static Rule Subclass() => new Halves(); // want bug
    public static IDisposable ClosedTwice() => new Closer(); // want bug
}

public class Shelf
{
    readonly int[] items = new int[2];
    readonly List<int> list = new List<int>();

    public IEnumerable<int> OneTooMany() { for (int i = 0; i <= items.Length; i++) yield return items[i]; } // want bug
    public IEnumerable<int> Items() { for (int i = 0; i < items.Length; i++) yield return items[i]; } // want proved
    public IEnumerable<int> View() => list; // want proved
}

public class Rack<T> : IDisposable
{
    Rack<T> below;

    public void Stack(Rack<T> other) { below = other; }
    void IDisposable.Dispose() { }
    public class Slot { Rack<T> owner = null; public Rack<T> Owner() => owner; } // want proved
}

public class Link
{
    public object Value;
    public Link Next;

    public static Link Prepend(Link rest) => new Link { Next = rest }; // want proved
}

public static class Interfaces
{
    public static int PassesRange(Stream s, byte[] b, int at, int n) => s.Read(b, at, n); // want conditional
    public static int Tallies(IDictionary<int, int> d, int k) { if (d == null) return 0; d[k] = d.ContainsKey(k) ? d[k] + 1 : 1; return d[k]; } // want proved
    public static int PastEndOfAny<T>(T l) where T : IList<int> => l == null ? 0 : l[l.Count]; // want bug
    public static int Missing(IDictionary<string, int> d) => d == null ? 0 : d["x"]; // want bug
    public static int Present(IDictionary<string, int> d) => d != null && d.ContainsKey("x") ? d["x"] : 0; // want proved
    public static int Tried(IDictionary<string, int> d) { int n; return d != null && d.TryGetValue("x", out n) ? n : 0; } // want proved
    public static int MissingReadOnly(IReadOnlyDictionary<int, int> d) => d == null ? 0 : d[1]; // want bug
    public static int OtherKey(IDictionary<int, int> d) => d != null && d.ContainsKey(1) ? d[2] : 0; // want unknown bug
    public static int Removed(IDictionary<int, int> d) => d != null && d.ContainsKey(1) && d.Remove(1) ? d[1] : 0; // want unknown bug
    public static void AddsTwice(IDictionary<int, int> d) { d?.Add(1, 1); d?.Add(1, 2); } // want bug
    public static void AddsOnce(IDictionary<int, int> d) { if (d != null && !d.ContainsKey(1)) d.Add(1, 2); } // want proved
    public static bool NullKey(IDictionary<string, int> d) => d != null && d.ContainsKey(null); // want bug
    public static int PastEnd(IList<int> l) => l == null ? 0 : l[l.Count]; // want bug
    public static int Last(IList<int> l) => l == null || l.Count == 0 ? 0 : l[l.Count - 1]; // want proved
    public static int Sum(IReadOnlyList<int> l) { int s = 0; if (l != null) for (int i = 0; i < l.Count; i++) s += l[i]; return s; } // want proved
    public static object UntypedPastEnd(IList l) => l == null ? null : l[l.Count]; // want bug
    public static object UntypedFirst(IList l) => l == null || l.Count == 0 ? null : l[0]; // want proved
    public static int PastBuffer(Stream s) => s == null ? 0 : s.Read(new byte[4], 2, 4); // want bug
    public static int InBuffer(Stream s) { var b = new byte[4]; int n = s == null ? 0 : s.Read(b, 0, 4); return n == 0 ? 0 : b[n - 1]; } // want proved
    public static void WritesPast(Stream s, byte[] b) { if (s != null && b != null) s.Write(b, 1, b.Length); } // want bug
    public static void WritesAll(Stream s, byte[] b) { if (s != null && b != null) s.Write(b, 0, b.Length); } // want proved
    public static int ReadsPast(TextReader r) => r == null ? 0 : r.Read(new char[1], 0, 2); // want bug
    public static void Prints(TextWriter w, string s) { w?.WriteLine(s); } // want proved
    public static void BadFormat(TextWriter w) { w?.WriteLine("{1}", 0); } // want unknown bug
    public static void CopiesPast(ICollection<int> c) { c?.CopyTo(new int[1], 2); } // want bug
    public static int Compares(IComparable c) => c == null ? 0 : c.CompareTo(new object()); // want unknown bug
    public static string Formats(IFormattable f) => f?.ToString("Q", null); // want unknown bug
}

public class FailsToStart
{
    static readonly int[] table = new int[2];
    static FailsToStart() { table[2] = 1; } // want bug
    public static int Unrelated() => 1; // want bug
    public int OfInstance() => 1; // want unknown bug
}

public static class BadField
{
    static readonly int limit = int.Parse("ten");
    public static int Limit() => limit; // want bug
    public static int BesideField() => 1; // want bug on Mono, else proved
}

public static class OnlyFields
{
    public static readonly int Size = int.Parse("x");
    static OnlyFields() { } // want bug
}

public static class GoodField
{
    static readonly int limit = int.Parse("10");
    public static int GoodLimit() => 100 / limit; // want proved
    public static int BesideGoodField() => 1; // want proved
}

public static class Formats
{
    public static string RoundTrip() => string.Format("{0:R}", 1.5m); // want bug on Mono, else proved
    public static string Fixed() => string.Format("{0:F2}", 1.5m); // want proved
    public static string RoundTripDouble() => string.Format("{0:R}", 1.5); // want proved
}
