using System;
using System.Collections;
using System.Collections.Generic;

namespace Cosym
{
    [Model("System.Array")]
    abstract class ArrayModel
    {
        ArrayModel(Never never) { }

        // The lowering does these, or sends them to Vectors. They are declared for where there is no runtime.
        public extern int Length { get; }
        public extern int Rank { get; }
        public extern int GetLength(int dimension);
        public extern int GetLowerBound(int dimension);
        public extern int GetUpperBound(int dimension);
        public extern object Clone();
        public static extern void Copy(Array from, Array to, int count);
        public static extern void Copy(Array from, int start, Array to, int at, int count);
        public static extern void Clear(Array array, int start, int count);

        public static void Resize<T>(ref T[] array, int size)
        {
            if (size < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            if (array != null && array.Length == size) return;
            var resized = new T[size];
            if (array != null) Engine.Move(ref Engine.At(resized, 0), ref Engine.At(array, 0), Math.Min(size, array.Length));
            array = resized;
        }

        public static int IndexOf<T>(T[] array, T value) => IndexOf(array, value, 0, array == null ? 0 : array.Length);

        public static int IndexOf<T>(T[] array, T value, int start, int count)
        {
            Runtime.NotNull(array);
            Runtime.InRange(start, count, array.Length);
            for (int i = start; i < start + count; i++)
                if (DefaultEquality<T>.SameAt(ref Engine.At(array, i), value)) return i;
            return -1;
        }

        public static void Reverse<T>(T[] array, int start, int count)
        {
            Vectors.Within(array, start, count);
            for (int i = start, j = start + count - 1; i < j; i++, j--) Vectors.Swap(array, i, j);
        }
    }

    /// The methods of Array, for calls that show the type of the elements.
    static class Vectors
    {
        public static void Copy<T>(T[] from, T[] to, int count) { Copy(from, 0, to, 0, count); }

        public static void CopyTo<T>(T[] from, T[] to, int at) { Copy(from, 0, to, at, from.Length); }

        public static void Copy<T>(T[] from, int start, T[] to, int at, int count)
        {
            Runtime.NotNull(from);
            Runtime.NotNull(to);
            if (count < 0 || start < 0 || at < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            if (count > from.Length - start || count > to.Length - at) throw new ArgumentException(Engine.AnyString());
            if (!Engine.IsValue<T>() && !Engine.IsExactly<T[]>(to) && !Engine.SameType(from, to) && !Engine.IsSealed<T>())
                Engine.Unmodelled("a copy into an array of a subclass");
            Engine.Move(ref Engine.At(to, at), ref Engine.At(from, start), count);
        }

        public static void Clear<T>(T[] array) { Clear(array, 0, array == null ? 0 : array.Length); }

        public static void Clear<T>(T[] array, int start, int count)
        {
            Runtime.NotNull(array);
            if (start < 0 || count < 0 || start > array.Length - count) throw new IndexOutOfRangeException();
            Engine.Zero(ref Engine.At(array, start), count);
        }

        /// For integers, among which no order of equal ones shows.
        public static void Sort<T>(T[] array)
        {
            Runtime.NotNull(array);
            Order(array, 0, array.Length);
        }

        public static void Sort<T>(T[] array, int start, int count, IComparer<T> comparer)
        {
            Within(array, start, count);
            if (comparer == null || comparer == Comparer<T>.Default) Order(array, start, count);
            else Array.Sort<T>(array, start, count, comparer); // the library's own, from here
        }

        static void Order<T>(T[] array, int start, int count)
        {
            for (int i = start + 1; i < start + count; i++)
                for (int j = i; j > start && Engine.Compare(Engine.At(array, j - 1), Engine.At(array, j)) > 0; j--) Swap(array, j - 1, j);
        }

        public static void Within<T>(T[] array, int start, int count)
        {
            Runtime.NotNull(array);
            if (start < 0 || count < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            if (array.Length - start < count) throw new ArgumentException(Engine.AnyString());
        }

        public static void Swap<T>(T[] array, int i, int j)
        {
            T first = Engine.At(array, i);
            Engine.At(array, i) = Engine.At(array, j);
            Engine.At(array, j) = first;
        }
    }

    /// The generic interfaces that every vector has.
    static class ArrayInterfaces
    {
        public static int get_Count<T>(T[] array) => array.Length;
        public static bool get_IsReadOnly<T>(T[] array) => true;
        public static T get_Item<T>(T[] array, int i) { Runtime.InRange(i, 1, array.Length); return array[i]; }
        public static void set_Item<T>(T[] array, int i, T x) { Runtime.InRange(i, 1, array.Length); array[i] = x; }
        public static int IndexOf<T>(T[] array, T x) => Array.IndexOf(array, x);
        public static bool Contains<T>(T[] array, T x) => Array.IndexOf(array, x) >= 0;
        public static void CopyTo<T>(T[] array, T[] to, int at) { Vectors.CopyTo(array, to, at); }
        public static void Add<T>(T[] array, T x) { throw new NotSupportedException(); }
        public static void Insert<T>(T[] array, int i, T x) { throw new NotSupportedException(); }
        public static bool Remove<T>(T[] array, T x) { throw new NotSupportedException(); }
        public static void RemoveAt<T>(T[] array, int i) { throw new NotSupportedException(); }
        public static void Clear<T>(T[] array) { throw new NotSupportedException(); }
        public static IEnumerator<T> GetEnumerator<T>(T[] array) => array.Length == 0 ? Engine.Remade(new VectorEnumerator<T>(array)) : new VectorEnumerator<T>(array);
    }

    sealed class VectorEnumerator<T> : IEnumerator<T>
    {
        readonly T[] array;
        int index = -1;

        public VectorEnumerator(T[] array) { this.array = array; }
        public bool MoveNext() => index < array.Length && ++index < array.Length;
        public T Current { get { if ((uint)index >= (uint)array.Length) throw new InvalidOperationException(); return Engine.At(array, index); } }
        object IEnumerator.Current => Current;
        public void Reset() { index = -1; }
        public void Dispose() { }
    }

    static unsafe class Memory
    {
        public static void Copy(byte* to, byte* from, ulong count)
        {
            var bytes = new byte[count];
            for (int i = 0; i < bytes.Length; i++) bytes[i] = from[i];
            for (int i = 0; i < bytes.Length; i++) to[i] = bytes[i];
        }

        public static void Fill(byte* to, byte value, ulong count)
        {
            for (ulong i = 0; i < count; i++) to[i] = value;
        }
    }

    /// The methods of spans, whose own code views their memory as bytes.
    static class Spans
    {
        public static void Clear<T>(Span<T> span) { Engine.Zero(ref Engine.First(span), span.Length); }

        public static void Fill<T>(Span<T> span, T value) { for (int i = 0; i < span.Length; i++) span[i] = value; }

        /// Unlike the default comparer, it passes null to Equals.
        static bool Same<T>(T x, T y) => x == null ? y == null : Engine.Equal(x, y);

        public static bool SequenceEqual<T>(ReadOnlySpan<T> x, ReadOnlySpan<T> y)
        {
            if (x.Length != y.Length) return false;
            if (x == y) return true;
            for (int i = 0; i < x.Length; i++)
                if (!Same(Engine.First(x.Slice(i)), Engine.First(y.Slice(i)))) return false;
            return true;
        }

        public static int IndexOf<T>(ReadOnlySpan<T> span, T value)
        {
            for (int i = 0; i < span.Length; i++)
                if (Same(value, Engine.First(span.Slice(i)))) return i;
            return -1;
        }

        public static bool Contains<T>(ReadOnlySpan<T> span, T value) => IndexOf(span, value) >= 0;

        public static string ToString(ReadOnlySpan<char> span) => Engine.Freeze(ref Engine.First(span), span.Length);
    }
}
