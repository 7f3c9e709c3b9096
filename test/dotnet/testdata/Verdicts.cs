// The comment on a method lists the verdicts that it may have. The labels are model-labelled.
using System;
using System.Collections.Generic;
using System.Text;
#if MODERN
using System.Linq;
#endif

public static class Blame
{
    public static int NullArgument(string s) => s.Length; // want conditional
    public static int OwnNull(int n) { string s = n > 0 ? "" : null; return s.Length; } // want bug
    public static int ArgumentIsIndex(int[] a, int i) => a[i]; // want conditional
    public static int TooShort(byte[] b) => b[3]; // want conditional
    public static int PastTheEnd(int[] a) => a[a.Length]; // want bug
    public static bool TryFourth(byte[] b, out byte x) { x = b[3]; return true; } // want bug
    public static int Rejects(int n) { if (n < 0) throw new ArgumentOutOfRangeException("n"); return n; } // want conditional
    public static int RejectsInHelper(int n) => Positive(n); // want conditional
    static int Positive(int n) { if (n <= 0) throw new ArgumentException("n"); return n; }
    public static int BreaksCallee(int n) => Rejects(n * n - 5); // want bug
    public static string PassesOn(string s, int i) => s.Substring(i); // want conditional
    public static string CutsTooMuch(string s) => s.Substring(s.IndexOf('=')); // want bug
    public static void Undocumented(int n) { if (n == 3) throw new InvalidOperationException(); } // want bug
    /// <exception cref="InvalidOperationException">It is three.</exception>
    public static void Documented(int n, List<int[]> more) { if (n == 3) throw new InvalidOperationException(); } // want conditional
    public enum Mode { Off, On }
    public static int OddEnum(Mode m) { switch (m) { case Mode.Off: return 0; case Mode.On: return 1; } throw new Exception(); } // want conditional
    public static void Covariant(object[] a) { if (a != null && a.Length > 0) a[0] = new object(); } // want conditional
    public static void SwapsElements(object[] a) { if (a == null || a.Length < 2) return; object t = a[0]; a[0] = a[1]; a[1] = t; } // want proved
}

public abstract class Animal { public abstract int Legs(); }
public class Dog : Animal { public override int Legs() => 4; }
public class Snake : Animal { public override int Legs() => 0; }
public interface ISource { int Next(); }
public class Account { public int Balance { get; set; } public int Share() => 100 / (Balance - 7); } // want bug
public struct Range { public int Low, High; public int Step() => 10 / (High - Low); } // want bug

public class Resource : IDisposable
{
    public int Uses;
    void IDisposable.Dispose() { Uses = 1 / (Uses - 1); }
    static void Close(IDisposable d) { d.Dispose(); }
    public void ClosesItself() { Close(this); } // want bug
}

public class Pile<T>
{
    T[] items = new T[2];
    int count;

    public void Push(T x) { if (count == items.Length) Grow(); items[count++] = x; }
    void Grow() { if (count > 1000) throw new ArgumentException(); Array.Resize(ref items, 2 * count + 1); }
    public T PopOr(T other) => count == 0 ? other : items[--count]; // want proved
    public T Above() => items[count]; // want bug
}

public class Leaky
{
    int divisor = 1;

    public int Divide() => 6 / divisor; // want unknown bug
    public void Lend(ref int x) { Swap(ref divisor, ref x); }
    static void Swap(ref int x, ref int y) { int t = x; x = y; y = t; }
}

public class Interrupted
{
    int divisor = 1;

    public int DivideLater() => 6 / divisor; // want unknown bug
    public void Update(int n) { divisor = 0; if (n == 5) throw new ArgumentException(); divisor = 1; }
}

public sealed class Made
{
    Made() { }
    public static Made Create() => new Made();
    public int Inverse(int n) => 1 / (n + 1); // want bug
}

// Each has a way to break what its constructor sets up.
public class ByLambda { int d = 1; public Action Make() => () => d = 0;
    public int AfterLambda() => 1 / d; } // want unknown bug
public class ByIterator { int d = 1; public IEnumerable<int> Make() { d = 0; yield return 1; d = 1; }
    public int AfterIterator() => 1 / d; } // want unknown bug
public class ByCallback { int d = 1; public void Run(Action a) { d = 0; try { a(); } finally { d = 1; } }
    public int InCallback() => 1 / d; } // want unknown bug
public class ByEscape { int d; public ByEscape(Action<ByEscape> a) { a(this); d = 1; }
    public int WhileMade() => 1 / d; } // want unknown bug
public class ByGeneric { int d = 1; public void Zero<T>() { d = 0; }
    public int AfterGeneric() => 1 / d; } // want unknown bug

public class Gauge
{
    readonly int range;

    public Gauge(int low, int high) { range = high - low; }
    public int Percent(int n) => (n & 255) * 100 / range; // want bug
}

public class Hooked
{
    readonly int divisor;

    public Hooked() { Hook(); divisor = 1; }
    protected virtual void Hook() { }
    public int DivideInHook() => 6 / divisor; // want unknown bug
}

public class Counted
{
    int count;

    public Counted(int[] all) { foreach (int x in all) count--; }
    public int AfterLoop() => 6 / (count + 2); // want bug
}

public class Scale
{
    public static readonly Scale None = new Scale { factor = 0 };
    int factor = 1;

    public int Unscale() => 6 / factor; // want unknown bug
}

// Each field is changed only after something that is not modelled, or is shown only by an exception.
public class Veiled
{
    public class Refusal : Exception { public Veiled Subject; }
    [System.Runtime.InteropServices.DllImport("absent")] static extern void Native();
    int caught = 1, afterOwn = 1, afterCallee = 1, thrown = 1;

    public void Catch() { try { Native(); } catch (Exception) { caught = 0; } }
    public void Own(int n) { n = __refvalue(__makeref(n), int); afterOwn = 0; }
    public void Callee(int n) { Typed(n); afterCallee = 0; }
    static int Typed(int n) => __refvalue(__makeref(n), int);
    public static void Refuse() { throw new Refusal { Subject = new Veiled { thrown = 0 } }; }
    public int ByCaught() => 6 / caught; // want unknown
    public int ByOwn() => 6 / afterOwn; // want unknown
    public int ByCallee() => 6 / afterCallee; // want unknown
    public int ByThrown() => 6 / thrown; // want unknown
}

public class Bag<T>
{
    T[] items;
    int count;

    public Bag(IEnumerator<T> source) { items = Drain(source, out count); }
    public bool TryTake(out T x) { x = default(T); if (count == 0) return false; x = items[--count]; return true; } // want proved

    static T[] Drain(IEnumerator<T> source, out int length)
    {
        var all = new T[4];
        int n = 0;
        for (; n < 1000 && source.MoveNext(); all[n++] = source.Current) if (n == all.Length) Array.Resize(ref all, 2 * n);
        length = n;
        return all;
    }
}

public class Published
{
    int divisor;

    public Published(Action<Published> show) { var self = this; show(self); divisor = 1; }
    public int DivideEarly() => 6 / divisor; // want unknown bug
}

public class Ordered
{
    readonly string[] names;
    int last;

    public Ordered(string a, string b) : this() { names[0] = a; names[1] = b; Array.Sort(names); }
    Ordered() { names = new string[2]; First(out last); }
    static void First(out int index) { index = 0; }
    public string Last() => names[last]; // want proved
}

// What these fields hold is not the caller's code.
public class Owner
{
    sealed class Broken : IDisposable { public void Dispose() { throw new Exception(); } }
    readonly IDisposable part = new Broken();
    readonly Predicate<long> test = n => 1 / n > 0;
    readonly IDictionary<int, int> table = new Dictionary<int, int>();
    readonly Converter<int, long> given;

    public Owner(Converter<int, long> convert) { given = convert; }
    public void OwnPart() { part?.Dispose(); } // want bug
    public bool OwnLambda() => test != null && test(0); // want unknown bug
    public int OwnTable() => table == null ? 0 : table[0]; // want bug
    public long GivenLambda() => given == null ? 0 : given(0); // want proved
}

public static class Objects
{
    public static int KnownSubclass(Animal a) => a == null ? 0 : 8 / a.Legs(); // want bug
    public static int OwnSubclass(Animal a) { if (a != null && a.Legs() == 77) throw new Exception(); return 0; } // want bug
    public static int Disjoint(object o) { if (o is Dog && o is Snake || o is Dog && !(o is Animal)) throw new Exception(); return 0; } // want proved
    public static int Unboxes(object o) => o is int ? 10 / (int)o : 0; // want bug
    public static int Implemented(ISource s) => s == null || s.Next() != 2 ? 0 : 1 / (s.Next() - 9); // want bug
    public static int Callback(Func<int, int> f) => f == null ? 0 : 1 / (f(1) - 5); // want bug
    public static int SafeCallback(Func<int> f) => f == null ? 0 : f() & 3; // want proved
    public static void AliasedRefs(ref int a, ref int b) { a = 1; b = 2; if (a != 1) throw new Exception(); } // want bug
    public static int Nullable(int? n) => n.HasValue ? 5 / (n.Value - 2) : 0; // want bug
    public static int Matrix(int[,] m) => m == null || m.GetLength(0) < 1 ? 0 : m[0, m.GetLength(1)]; // want bug
    public static int Sums(List<int> all) { int sum = 0; if (all != null) for (int i = 0; i < all.Count; i++) sum += all[i]; return sum; } // want proved
    public static int Visits(List<int> all) { int sum = 0; if (all != null) foreach (int x in all) sum += x; return sum; } // want proved
    public static int LastOf(List<int> all) => all == null || all.Count < 2 ? 0 : 1 / (all[all.Count - 1] - 3); // want bug
    public static int Sequence(IEnumerable<int> all) { if (all != null) foreach (int x in all) return 1 / (x - 4); return 0; } // want bug
    public static void ClearsArray(int[] a) { if (a != null) ((ICollection<int>)a).Clear(); } // want bug
    public static int ThroughInterface(List<int> all) => all == null ? 0 : ((IList<int>)all)[all.Count]; // want bug
    public static int Lookup(int key) => new Dictionary<int, int> { { 1, 2 }, { 3, 0 } }[key == 1 ? 1 : key | 3]; // want bug
    public static char Builds(int n) => new StringBuilder().Append(n).Append('x')[1]; // want proved
    public static int Parses(string s) { int n; return int.TryParse(s, out n) ? 1 / (n - 42) : 0; } // want bug
    public static decimal Divides(int n) => 10m / (n - 3); // want bug
    public static void SameString(string s) { if (s != null && (object)s.Substring(0) == (object)s) throw new Exception(); } // want unknown bug
    public static void SameEmpty() { if (ReferenceEquals("ab".Substring(2), "")) throw new Exception(); } // want unknown bug
    public static int Smallest(int n) => Math.Abs(n); // want bug
    public static int Truncates(double d) => 1 / ((int)d == 0 && d > 1e20 ? 0 : 1); // want unknown
}

public static class Generics
{
    public static T Identity<T>(T x) => x; // want proved
    public static T FirstOr<T>(T[] all, T other) => all == null || all.Length == 0 ? other : all[0]; // want proved
    public static T Gathers<T>(Func<T> next, int n) // want proved
    {
        if (next == null) return default(T);
        var all = new T[4];
        int count = 1;
        for (; count < n && count < 1000; all[count++] = next()) if (count == all.Length) Array.Resize(ref all, 2 * count);
        return all[count - 1];
    }
    public static int Shrinks(int[] a) { if (a == null || a.Length < 3) return 0; Array.Resize(ref a, 2); return a[2]; } // want bug
    public static T PastLast<T>(T[] all) => all[all.Length]; // want bug
    public static int Orders<T>(T a, T b) where T : IComparable<T> => a == null ? 0 : a.CompareTo(b); // want proved
    // These fail only for some type arguments.
    public static void DefaultIsNull<T>() { if (default(T) != null) throw new Exception(); } // want unknown bug
    public static void IsInt<T>() { if (typeof(T) == typeof(int)) throw new Exception(); } // want unknown bug
    public static void ListOfInt<T>() { if (IsIntList(new List<T>())) throw new Exception(); } // want unknown bug
    static bool IsIntList(object o) => o is List<int>;
    public static void BoxesTwice<T>(T x) { if ((object)x != (object)x) throw new Exception(); } // want unknown bug
    public static T CastsNull<T>() => (T)(object)null; // want unknown bug
}

public static class Statics
{
    static readonly int[] fixedTable = { 1, 2, 3, 4 };
    static readonly int[] changedTable = { 1, 2, 3, 4 };
    static int counter = 1;

    public static int Table(int i) => 12 / fixedTable[i & 3]; // want proved
    public static void Change(int i) { changedTable[i & 3] = 0; counter--; } // want proved
    public static int ChangedTable(int i) => 12 / changedTable[i & 3]; // want unknown
    public static int Counter() => 1 / counter; // want unknown
    public static int FirstCall() => 1 / (counter - 1); // want bug
    public static int NeverStarts() => Failing.Value; // want bug
    static class Failing { public static int Value = int.Parse("x"); static Failing() { } }

    // Their inputs must not be run, or only in a sandbox.
    public static int Deletes(int n) { System.IO.File.Delete("cosym-test-file"); return 1 / (n - 1); } // want unknown
    public static int MayStartDeleting(int n) => n > 0 ? 1 / (n - 1) : Deleting.Value; // want bug or unknown
    static class Deleting { public static int Value = Deletes(0); }
    public static int Finalises(int n) { new Finalised(); return 1 / (n - 1); } // want bug or unknown
    class Finalised { ~Finalised() { Deletes(0); } }
}

public static class Guesses
{
    static void Delete() { System.IO.File.Delete("cosym-test-file"); }
    // The runtime would not take the engine's path.
    public static void ByHash() { if (new object().GetHashCode() != 0) Delete(); throw new Exception(); } // want unknown
    public static void ByText() { if (1.5.ToString().Length > 1) Delete(); throw new Exception(); } // want unknown
    public static void Harmless() { if (new object().GetHashCode() != 0) Math.Abs(1); throw new Exception(); } // want bug
    public static void BeforeDeleting(int n) { n = 1 / (n - 1); if (n == 7) Delete(); } // want bug
}

public static class Aliased
{
    public static readonly int[] Shown = { 1 };
    static readonly bool shares = true;
    static readonly int[] kept = shares ? Shown : new int[1];

    public static int SharedTable() => 1 / kept[0]; // want unknown
}

public static class Retried
{
    public static bool Refuses;
    static class Once { public static int Value; static Once() { if (Refuses) throw new Exception(); } }
    public static int FailsAgain() { Refuses = true; try { Once.Value = 1; } catch (Exception) { } Refuses = false; return Once.Value; } // want proved, assuming would throw again
}

// The caller's subclass runs the methods that it inherits.
public abstract class Template { public virtual int Step() => throw new NotSupportedException();
    public int Inherits() => Step(); } // want bug
public class Layered { protected virtual int Unit() => 1; protected virtual int Ratio() => 1 / Unit();
    public int InheritsPart() => Ratio(); } // want bug
public abstract class Closing : IDisposable { public void Dispose() { throw new Exception(); } static void Close(IDisposable d) { d.Dispose(); }
    public void InheritsForLibrary() { Close(this); } } // want unknown bug

// It may override a method that the program calls through an internal interface.
interface ISensor { int Level(); }
interface IMeter { int Level(); }
interface IDial { int Level(); }
public class Sensor : ISensor { public virtual int Level() => 1; static int Read(ISensor s) => s.Level();
    public int OverridesHidden() => 10 / Read(this); } // want bug
public abstract class Meter : IMeter { public abstract int Level(); static int Read(IMeter m) => m.Level();
    public int ImplementsHidden(int k) => Read(this) + 10 / (k - 3); } // want bug
public class Dial : IDial { public int Level() => 1; static int Read(IDial d) => d.Level();
    public int CannotOverrideHidden() => 10 / Read(this); } // want proved

// It runs them behind the library's types too, wherever the object comes from.
public class Draining : IDisposable { protected virtual int Rate() => 1; public void Dispose() { int time = 10 / Rate(); } static void Close(IDisposable d) { d.Dispose(); }
    public void OverridesBehindLibrary() { Close(this); } } // want unknown bug
public abstract class Listing : System.Collections.ArrayList {
    public void InheritsFromLibrary() { RemoveAt(-1); } } // want unknown bug
public class Mute : Exception { public override string Message => throw new InvalidOperationException(); }
public abstract class Opener { public abstract Closing Open(); static void Close(IDisposable d) { d?.Dispose(); }
    public void ClosesAnswer() { Close(Open()); } // want unknown bug
    public static string OwnSubclassOfLibrary(Exception e) => e?.Message; } // want unknown bug
public interface IOpener { Closing Open<T>(); }
public interface IReopener : IOpener { }
public interface ITicket { }
public struct Ticket : ITicket, IDisposable { public void Dispose() { throw new InvalidOperationException(); } }
public static class Closers { static void Close(IDisposable d) { d?.Dispose(); }
    public static void ClosesInheritedAnswer(IReopener o) { Close(o?.Open<int>()); } // want unknown bug
    public static void ClosesBoxed(ITicket t) { Close(t as IDisposable); } } // want unknown bug
public abstract class Ranked : IFormatProvider { public object GetFormat(Type t) => throw new InvalidOperationException(); }
public class Keeper { readonly IFormatProvider kept; public Keeper(Ranked r) { kept = r; }
    public object KeepsHeir() => kept?.GetFormat(null); } // want unknown bug
public class Shape { public static string GenericSubclass(Shape s) => Show(s); static string Show(object o) => o?.ToString(); } // want unknown bug
public class Shape<T> : Shape { public override string ToString() => throw new InvalidOperationException(); }
interface IGauge<T> { int Level(); }
public abstract class Gauge<T> : IGauge<int> { public abstract int Level(); }
public static class Gauges { static int Read(IGauge<int> g) => g.Level();
    public static int OtherInstance(Gauge<string> g) => g == null || g.Level() == 0 ? 0 : 10 / Read(g); } // want unknown bug

// It can neither override what is internal, nor extend a class whose constructors or abstract methods are.
public class Inner { internal virtual int Size() => 1;
    public int InternalVirtual() => 10 / Size(); } // want proved
public abstract class Family { internal Family() { } public abstract int Size();
    public int InternalConstructor() => 10 / Size(); } // want proved
public class Member : Family { public sealed override int Size() => 1; }
public abstract class Clan { internal Clan() { } public abstract int Size();
    public int ThroughSubclass() => 10 / Size(); } // want bug
public class Cousin : Clan { public override int Size() => 1; }
public abstract class Guild { internal abstract int Size();
    public int InternalAbstract() => 10 / Size(); } // want proved
public class Apprentice : Guild { internal override int Size() => 1; }

public static class Slots
{
    interface ITake<T> { int Take(T x); }
    class Both<T> : ITake<T> { public virtual int Take(int x) => 1; public virtual int Take(T x) => 0; }
    class One<T> { public virtual int Take(T x) => 1; public int Pass(T x) => Take(x); }
    class Two<T> : One<T> { public virtual int Take(int x) => 1; public override int Take(T x) => 0; }
    interface ICount { int Count(); }
    class Explicit : ICount { int ICount.Count() => 0; }
    class Between : Explicit { public virtual int Count() => 1; }
    class Again : Between, ICount { public new virtual int Count() => 0; }

    public static int OverloadsCoincide() => 1 / ((ITake<int>)new Both<int>()).Take(1); // want bug
    public static int OverridesCoincide() => 1 / new Two<int>().Pass(1); // want bug
    public static int ListedAgain() => 1 / ((ICount)new Again()).Count(); // want bug
}

public class Source { public event Action Fired; public Source() { Fired += () => { }; } }

public class Borrower
{
    readonly System.Collections.IList items = System.Collections.ArrayList.ReadOnly(new System.Collections.ArrayList());

    public void LibrarysObject() { items?.Clear(); } // want unknown bug
}

public static class Models
{
    sealed class Unhashed { public override bool Equals(object other) => true; }
    struct Loose : IEquatable<Loose> { public int N; public bool Equals(Loose other) => true; }
    class Hashless { public override int GetHashCode() => throw new Exception(); }
    struct Wrapper { public Hashless Inner; }
    struct Point { public int X, Y; }
    class Formats : IFormattable { public string ToString(string format, IFormatProvider culture) => format.Trim(); }
    sealed class Quiet : IDisposable { public void Dispose() { } }
    static int First(IDictionary<int, int> table) => table[1];
    static void Append(System.Collections.IList list) { list.Add(1); }
    static void Never(bool b) { if (b) throw new Exception(); }

    public static int KeyWithoutHash() => new Dictionary<Unhashed, int> { { new Unhashed(), 1 } }[new Unhashed()]; // want unknown bug
    public static int StructWithoutHash() => new Dictionary<Loose, int> { { new Loose(), 1 } }[new Loose { N = 1 }]; // want unknown bug
    public static int PlainKey() => new Dictionary<Point, int> { { new Point { X = 1 }, 1 } }[new Point { X = 1 }]; // want proved
    public static int HashOfField() => new Wrapper { Inner = new Hashless() }.GetHashCode(); // want unknown bug
    public static void OrdinalPrefix() { Never(string.CompareOrdinal("a", "ab") != -1); } // want unknown bug
    public static void OrdinalSign() { Never(string.CompareOrdinal("a", "ab") >= 0); } // want proved
    public static string BraceInFormat() => string.Format("{0:a{b}", "x"); // want unknown bug
    public static void WritesFormattable() { Console.Write(new Formats()); } // want bug
    public static Blame.Mode? NullableEnum() => (Blame.Mode?)(object)1; // want unknown bug
    public static void Repeats() { new StringBuilder("a").Append('x', int.MaxValue); } // want unknown bug
    public static void SameKeys() { var d = new Dictionary<int, int>(); Never(d.Keys == d.Keys); } // want unknown bug
    public static void SameTarget() { string s = "ab"; Func<int, string> f = s.Substring, g = s.Trim().Substring; Never(f == g); } // want unknown bug
    public static void SameHandler() { var q = new Quiet(); Action a = q.Dispose; a -= ((IDisposable)q).Dispose; a(); } // want unknown bug
    public static void SameAfterLoop(string s, int n) { string t = s?.Substring(0); for (int i = 0; i < n; i++) t = t?.Substring(0); Never(n > 50 && s != null && (object)t == s); } // want unknown bug
    public static void NamesParameter() { try { "a".Substring(0, 3); } catch (ArgumentException e) { Never(e.ParamName != "startIndex"); } } // want unknown bug
    public static void KnowsThrower() { try { Never(true); } catch (Exception e) { Never(e.TargetSite != null); } } // want unknown bug
    public static void AppendsItself() { var b = new StringBuilder(); Never(b.AppendFormat("a{0}", b).Length == 2); } // want bug
    public static void AppendsPart() { var b = new StringBuilder(); try { b.AppendFormat("a{1}", 0); } catch (FormatException) { Never(b.Length == 1); } } // want bug
    class Cultured : IFormattable { public string ToString(string format, IFormatProvider culture) { Never(culture != null); return ""; } }
    public static void WritesWithCulture() { Console.Write(new Cultured()); } // want unknown bug
    class Unequal : IComparable { public int CompareTo(object other) => 1; public override bool Equals(object other) => false; }
    struct Holder { public Unequal Inner; }
    struct Counts { public int N; public override bool Equals(object other) => ++N < 0; }
    class Key { public int N; public override int GetHashCode() => 0; public override bool Equals(object other) => ((Key)other).N == N; }
    public static int OrdersItself() { var x = new Unequal(); return 1 / Comparer<Unequal>.Default.Compare(x, x); } // want bug
    public static void AsksField() { var x = new Holder { Inner = new Unequal() }; Never(!x.Equals(x)); } // want bug
    public static void SearchesInPlace() { var all = new Counts[1]; Array.IndexOf(all, new Counts()); Never(all[0].N == 1); } // want bug
    public static int NewestKey() { var k = new Key { N = 1 }; var d = new Dictionary<Key, int> { { new Key(), 1 }, { k, 0 } }; k.N = 0; return 1 / d[k]; } // want bug
    public static int ReusedSlot() { Key z = new Key { N = 9 }, k = new Key { N = 1 }; var d = new Dictionary<Key, int> { { z, 1 }, { new Key(), 1 } }; d.Remove(z); d[k] = 0; k.N = 0; return 1 / d[k]; } // want unknown bug
    public static int ReusedApart() { Key z = new Key { N = 9 }, k = new Key { N = 1 }; var d = new Dictionary<Key, int> { { z, 1 }, { new Key(), 1 } }; d.Remove(z); d[k] = 0; return d.Count; } // want proved
    public static void KeepsPayload() { Never(BitConverter.DoubleToInt64Bits(BitConverter.Int64BitsToDouble(-1) % 2) == -1); } // want unknown bug
    public class Mute { public override string ToString() => throw new Exception(); }
    public static string ByConstraint<T>(T x) where T : Mute => x?.ToString(); // want bug
    public static int DictionaryByInterface(Dictionary<int, int> table) => table == null ? 0 : First(table); // want bug
    public static void ArrayByInterface(int[] a) { if (a != null) Append(a); } // want bug
    public static int DefaultOrder<T>(T x, T y) => Comparer<T>.Default.Compare(x, y); // want proved, assuming comparable
    public static int MayBeOne<T>(T[] a, int[] b) { if (a?.Length != 1 || b?.Length != 1) return 0; b[0] = 1; a[0] = default(T); return 1 / b[0]; } // want proved, assuming share memory
}

public static class Handlers
{
    static void Unwinds(int[] stage) { try { throw new InvalidOperationException(); } finally { stage[0] = 2; } }
    public static void FilterFirst() { int[] s = { 1 }; try { Unwinds(s); } catch (Exception) when (s[0] == 1) { } } // want proved
    public static void FilterNotLate() { int[] s = { 1 }; try { Unwinds(s); } catch (Exception) when (s[0] == 2) { } } // want bug
    public static int FinallyInLoop(int[] a) { int i = 0; while (a != null && i < a.Length) try { if (a[i] == 0) break; } finally { i++; } return i; } // want proved
    public static long Wraps(long a, long b) => a < 0 || b < 0 ? 0 : checked(a - b); // want proved
    public static long Overflows(long a) => checked(a * 3); // want bug
    static IEnumerable<int> UpTo(int n) { for (int i = 0; i < n; i++) yield return i; }
    public static int Iterates(int n) { int sum = 0; foreach (int i in UpTo(n)) sum += 6 / (3 - i); return sum; } // want bug
    public static unsafe int Overruns(int i) { int* p = stackalloc int[2]; return p[i]; } // want unknown
}

#if MODERN
public static class Modern
{
    public interface IDefault { int Body() => throw new Exception(); }
    class Spanned : ISpanFormattable
    {
        public string ToString(string format, IFormatProvider culture) => "";
        public bool TryFormat(Span<char> to, out int count, ReadOnlySpan<char> format, IFormatProvider culture) => throw new Exception();
    }

    class Careless : IEquatable<Careless> { public int N; public bool Equals(Careless other) => other.N == N; }
    public static int SearchesPastNull() => new Careless[1].AsSpan().IndexOf(new Careless()); // want bug, modern
    class Erases { public object[] All; public override string ToString() { All[1] = null; return ""; } }
    public static char FormatsInPlace() { object[] all = { null, "a" }; all[0] = new Erases { All = all }; return string.Format("{0}{1}", all.AsSpan())[0]; } // want bug, modern
    class Hidden : List<string>, IEnumerable<string> { IEnumerator<string> IEnumerable<string>.GetEnumerator() => null; }
    public static string JoinsItems() => string.Join("", new Hidden()); // want proved, modern
    public static int WritesRoom(int n) { char[] room = { 'b' }; string.Create(null, room, $"a{n}"); return 1 / (room[0] - 'a'); } // want unknown bug, modern
    public static char Emptied() { System.Runtime.CompilerServices.DefaultInterpolatedStringHandler h = $"a"; h.ToStringAndClear(); return h.ToStringAndClear()[0]; } // want bug, modern
    public static int CopiedHandler() { var h = new System.Runtime.CompilerServices.DefaultInterpolatedStringHandler(1, 0); var g = h; h.AppendLiteral("a"); g.AppendLiteral("b"); return 1 / (h.ToStringAndClear()[0] - 'b'); } // want unknown, modern
    public static char Interpolated(object x, int n) => $"a{x}b{n}"[1]; // want proved, modern
    class Apart : IEquatable<Apart> { public bool Equals(Apart other) => false; }
    public static int SameSpan() { Apart[] all = { new Apart() }; return all.AsSpan().SequenceEqual(all) ? throw new Exception() : 0; } // want bug, modern
    [System.Runtime.CompilerServices.InlineArray(2)] struct Two { int first; }
    public static bool SameVectors(byte a, byte b) => new System.Numerics.Vector<byte>(a) == new System.Numerics.Vector<byte>(b); // want unknown, modern
    public static byte ShortVector() => new System.Numerics.Vector<byte>(new byte[16])[0]; // want unknown, modern
    public static int VectorSize() => 1 / (System.Runtime.CompilerServices.Unsafe.SizeOf<System.Numerics.Vector<byte>>() - 32); // want unknown, modern
    public static int HashOfInline() => new Two().GetHashCode(); // want unknown, modern
    public static int Uninitialised() => 1 / (1 - GC.AllocateUninitializedArray<byte>(4096)[0]); // want unknown, modern
    public static int DefaultBody(IDefault d) => d == null ? 0 : d.Body(); // want bug, modern
    public static string ByTryFormat() => string.Format("{0}", new Spanned()); // want unknown, modern
    public static int Cleared() { var all = new List<string> { "" }; var view = System.Runtime.InteropServices.CollectionsMarshal.AsSpan(all); all.Clear(); return view[0].Length; } // want bug, modern
    public static int SpanSum(ReadOnlySpan<int> s) { int sum = 0; foreach (int x in s) sum += x; return sum; } // want proved, modern
    public static int SpanTail(Span<byte> s) => s.Length > 1 ? s.Slice(1)[s[0]] : 0; // want bug, modern
    public static int Helper(int n) { ArgumentOutOfRangeException.ThrowIfNegative(n); return n; } // want conditional, modern
    public static char Interpolates(int n, char c) => ($"{n}:" + c)[2]; // want proved, modern
    public static int Query(int n) => new[] { 1, 2, n }.Where(x => x > 2).First(); // want bug, modern
    public static int Matches(object o) => o switch { int n and > 0 => 5 / n, string { Length: > 1 } s => s[1], _ => 0 }; // want proved, modern
    public static void ThrowingFilter(int[] a) { try { throw new Exception(); } catch (Exception) when (a[0] == 1) { } catch (Exception) { } } // want proved, modern
}
#endif
