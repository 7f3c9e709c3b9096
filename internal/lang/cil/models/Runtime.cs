using System;
using System.Reflection;

namespace Cosym
{
    static class Runtime
    {
        public static Exception InitialisationFailed(Exception cause) => new TypeInitializationException(Engine.AnyString(), cause);

        public static T Create<T>()
        {
            try { return Engine.Construct<T>(); }
            catch (Exception e) { throw new TargetInvocationException(e); }
        }

        /// Stops an interpreter before it shows what only the real runtime knows. A run that tries an input goes on, and is known to have guessed.
        public static void Inexact() { if (Engine.Concrete && !Engine.Trying) Engine.Unmodelled("a text or a hash code that only the runtime knows"); }

        public static int AnyHash() { Inexact(); return Engine.Any(0); }

        public static string AnyText() { Inexact(); return Engine.AnyString(); }

        public static string Exact(string text)
        {
            if (Engine.Concrete && text != null && text.IndexOf('\uffff') >= 0) Inexact();
            return text;
        }

        /// Unlike Object.Equals, it asks an object about itself and about null.
        public static bool SameField(object x, object y) => x == null ? y == null : x.Equals(y);

        public static void NotNull(object argument) { if (argument == null) throw new ArgumentNullException(Engine.AnyString()); }

        public static void InRange(int start, int count, int length)
        {
            if (start < 0 || count < 0 || start > length - count) throw new ArgumentOutOfRangeException(Engine.AnyString());
        }
    }

    [Model("System.Object")]
    class ObjectModel
    {
        public new virtual string ToString() => Runtime.AnyText();
        public new virtual bool Equals(object other) => this == other;
        public new virtual int GetHashCode() => Runtime.AnyHash();
        public new Type GetType() { throw null; }
        protected new object MemberwiseClone() { throw null; }
        public new static bool ReferenceEquals(object x, object y) => x == y;
        public new static bool Equals(object x, object y) => x == y || x != null && y != null && x.Equals(y);
    }

    [Model("System.ValueType")]
    abstract class ValueTypeModel
    {
        public override bool Equals(object other) => other != null && Engine.SameType(this, other) && Engine.SameValue(this, other);
        public override string ToString() => Runtime.AnyText();

        public override int GetHashCode()
        {
            if (!Engine.FieldsHashPlainly(this)) Engine.Unmodelled("the hash code that a struct takes from its fields");
            return Runtime.AnyHash();
        }
    }

    [Model("System.Enum")]
    abstract class EnumModel : ValueTypeModel
    {
        public override bool Equals(object other) => base.Equals(other);
        public override int GetHashCode() => Runtime.AnyHash();
        public override string ToString() => Runtime.AnyText();
    }

    [Model("System.Type"), OwnFields]
    abstract class TypeModel
    {
        TypeModel(Never never) { }
        public static Type GetTypeFromHandle(RuntimeTypeHandle handle) { throw null; }
    }

    [Model("System.RuntimeType"), OwnFields]
    sealed class RuntimeTypeModel
    {
        RuntimeTypeModel(Never never) { }
        public string Name => Runtime.AnyText();
        public string FullName => Runtime.AnyText();
        public override string ToString() => Runtime.AnyText();
        public override bool Equals(object other) => other is RuntimeTypeModel && Engine.As<Type>(this) == Engine.As<Type>(other);
        public override int GetHashCode() => Runtime.AnyHash();
    }

    [Model("System.Exception")]
    class ExceptionModel
    {
        string _message;

        ExceptionModel(Never never) { }
        public virtual string Message => Runtime.Exact(_message ?? Engine.AnyString());
        public virtual string StackTrace => Engine.Any(true) ? Runtime.AnyText() : null;
        public virtual string Source => Thrower<string>();
        public MethodBase TargetSite => Thrower<MethodBase>();

        static T Thrower<T>() { Engine.Unmodelled("the method that threw an exception"); return default(T); }
    }

    [Model("System.Delegate"), OwnFields]
    abstract class DelegateModel
    {
        internal DelegateModel(Never never) { }

        public static Delegate Combine(Delegate a, Delegate b)
        {
            if ((object)a == null || (object)b == null) return a ?? b;
            if (!Engine.SameType(a, b)) throw new ArgumentException(Engine.AnyString());
            Delegate[] first = Parts(a), second = Parts(b), all = new Delegate[first.Length + second.Length];
            Array.Copy(first, all, first.Length);
            Array.Copy(second, 0, all, first.Length, second.Length);
            return Engine.Combine(a, all);
        }

        public static Delegate Remove(Delegate source, Delegate value)
        {
            if ((object)source == null || (object)value == null) return source;
            if (!Engine.SameType(source, value)) throw new ArgumentException(Engine.AnyString());
            Delegate[] all = Parts(source), run = Parts(value);
            for (int start = all.Length - run.Length; start >= 0; start--)
            {
                if (!Occurs(all, start, run)) continue;
                var rest = new Delegate[all.Length - run.Length];
                Array.Copy(all, rest, start);
                Array.Copy(all, start + run.Length, rest, start, rest.Length - start);
                return rest.Length == 0 ? null : rest.Length == 1 ? rest[0] : Engine.Combine(source, rest);
            }
            return source;
        }

        internal static Delegate[] Parts(Delegate d)
        {
            if (!Engine.IsCombined(d)) return new[] { d };
            var parts = Engine.As<Delegate[]>(Engine.Target(d));
            Engine.Assume(parts != null);
            return parts;
        }

        internal static bool Occurs(Delegate[] all, int start, Delegate[] run)
        {
            for (int i = 0; i < run.Length; i++)
                if (Engine.Target(all[start + i]) != Engine.Target(run[i]) || !Engine.SameMethod(all[start + i], run[i])) return false;
            return true;
        }
    }

    [Model("System.MulticastDelegate"), OwnFields]
    abstract class MulticastDelegateModel : DelegateModel
    {
        MulticastDelegateModel(Never never) : base(never) { }

        public Delegate[] GetInvocationList() => (Delegate[])Parts(Engine.As<Delegate>(this)).Clone();
        public override int GetHashCode() => Runtime.AnyHash();

        public override bool Equals(object other)
        {
            if (other == null || !Engine.SameType(this, other)) return false;
            Delegate[] mine = Parts(Engine.As<Delegate>(this)), theirs = Parts(Engine.As<Delegate>(other));
            return mine.Length == theirs.Length && Occurs(mine, 0, theirs);
        }
    }

    [Model("System.Nullable`1"), OwnFields]
    struct NullableModel<T> where T : struct
    {
        readonly bool hasValue;
        T value;

        public NullableModel(T value) { this.value = value; hasValue = true; }
        public bool HasValue => hasValue;
        public T Value { get { if (!hasValue) throw new InvalidOperationException(); return value; } }
        public T GetValueOrDefault() => hasValue ? value : default(T);
        public T GetValueOrDefault(T otherwise) => hasValue ? value : otherwise;
        public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
        public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
        public override string ToString() => hasValue ? value.ToString() : "";
    }

    [Model("System.Environment")]
    static class EnvironmentModel
    {
        public static int CurrentManagedThreadId => 1;
        public static string NewLine => Engine.Any(true) ? "\n" : "\r\n";
    }

    [Model("System.HashCode")]
    static class HashCodeModel
    {
        static uint GenerateGlobalSeed() => (uint)Runtime.AnyHash();
    }

    [Model("System.GC")]
    static class GCModel
    {
        public static void KeepAlive(object x) { }
        public static void SuppressFinalize(object x) { Runtime.NotNull(x); }
        public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];
    }

    /// There is one thread.
    [Model("System.Threading.Monitor")]
    static class MonitorModel
    {
        public static void Enter(object x, ref bool taken)
        {
            if (taken) throw new ArgumentException(Engine.AnyString());
            Runtime.NotNull(x);
            Locks.Held = new Locks { Lock = x, Outer = Locks.Held };
            taken = true;
        }

        public static void Exit(object x)
        {
            if (Locks.Held == null || Locks.Held.Lock != x) Engine.Unmodelled("the release of a lock that was not the last one taken");
            else Locks.Held = Locks.Held.Outer;
        }
    }

    sealed class Locks
    {
        public static Locks Held;
        public object Lock;
        public Locks Outer;
    }

    [Model("System.Threading.Interlocked")]
    static class InterlockedModel
    {
        public static int Increment(ref int x) => ++x;
        public static long Increment(ref long x) => ++x;
        public static int Decrement(ref int x) => --x;
        public static long Decrement(ref long x) => --x;
        public static int Add(ref int x, int y) => x += y;
        public static long Add(ref long x, long y) => x += y;
        public static int Exchange(ref int x, int y) => Swap(ref x, y);
        public static long Exchange(ref long x, long y) => Swap(ref x, y);
        public static int CompareExchange(ref int x, int y, int expected) => x == expected ? Exchange(ref x, y) : x;
        public static long CompareExchange(ref long x, long y, long expected) => x == expected ? Exchange(ref x, y) : x;
        public static object CompareExchange(ref object x, object y, object expected) => CompareExchange<object>(ref x, y, expected);

        static T Swap<T>(ref T x, T y) { T old = x; x = y; return old; }

        public static T Exchange<T>(ref T x, T y)
        {
            if (Engine.IsValue<T>()) Engine.Unmodelled("Interlocked.Exchange of a value type");
            return Swap(ref x, y);
        }

        public static T CompareExchange<T>(ref T x, T y, T expected)
        {
            if (Engine.IsValue<T>()) Engine.Unmodelled("Interlocked.CompareExchange of a value type");
            return (object)x == (object)expected ? Exchange(ref x, y) : x;
        }
    }

    [Model("System.Threading.Volatile")]
    static class VolatileModel
    {
        public static T Read<T>(ref T x) => x;
        public static int Read(ref int x) => x;
        public static bool Read(ref bool x) => x;
        public static void Write<T>(ref T x, T y) { x = y; }
        public static void Write(ref int x, int y) { x = y; }
        public static void Write(ref bool x, bool y) { x = y; }
    }

    [Model("System.Console")]
    static class ConsoleModel
    {
        /// A lone object is given the culture, which is left open. Only the program's own code can tell that from none.
        static string Text(object x) => x is IFormattable && !Numbers.IsPlain(x) && Engine.IsOwn(x)
            ? Engine.As<IFormattable>(x).ToString(null, Engine.Any<IFormatProvider>(null))
            : StringModel.Formatted(x, null);

        public static void Write(string x) { Engine.Print(1, Runtime.Exact(x ?? "")); }
        public static void Write(object x) { Write(Text(x)); }
        public static void Write(int x) { Write(x.ToString()); }
        public static void Write(long x) { Write(x.ToString()); }
        public static void Write(char x) { Write(x.ToString()); }
        public static void Write(string format, object x) { Write(string.Format(format, x)); }
        public static void WriteLine() { Engine.Print(1, "\n"); }
        public static void WriteLine(string x) { Write(x); WriteLine(); }
        public static void WriteLine(object x) { WriteLine(Text(x)); }
        public static void WriteLine(bool x) { WriteLine(x.ToString()); }
        public static void WriteLine(char x) { WriteLine(x.ToString()); }
        public static void WriteLine(int x) { WriteLine(x.ToString()); }
        public static void WriteLine(uint x) { WriteLine(x.ToString()); }
        public static void WriteLine(long x) { WriteLine(x.ToString()); }
        public static void WriteLine(ulong x) { WriteLine(x.ToString()); }
        public static void WriteLine(double x) { WriteLine(x.ToString()); }
        public static void WriteLine(decimal x) { WriteLine(x.ToString()); }
        public static void WriteLine(string format, object x) { WriteLine(string.Format(format, x)); }
        public static void WriteLine(string format, object x, object y) { WriteLine(string.Format(format, x, y)); }
        public static void WriteLine(string format, object x, object y, object z) { WriteLine(string.Format(format, x, y, z)); }
        public static void WriteLine(string format, object[] all) { WriteLine(string.Format(format, all ?? new object[2])); }
    }
}
