using System;
using System.Collections;
using System.Collections.Generic;

namespace Cosym
{
    [Model("System.Collections.Generic.EqualityComparer`1")]
    abstract class EqualityComparerModel<T>
    {
        EqualityComparerModel(Never never) { }
        public static EqualityComparer<T> Default => DefaultEquality<T>.Instance;
    }

    sealed class DefaultEquality<T> : EqualityComparer<T>
    {
        public static readonly DefaultEquality<T> Instance = new DefaultEquality<T>();

        public static bool Same(T x, T y) => x == null ? y == null : y != null && Engine.Equal(x, y);
        public static bool SameAt(ref T x, T y) => x == null ? y == null : y != null && Engine.EqualAt(ref x, y);
        public override bool Equals(T x, T y) => Same(x, y);
        public override int GetHashCode(T x) => x == null ? 0 : x.GetHashCode();
    }

    [Model("System.Collections.Generic.Comparer`1")]
    abstract class ComparerModel<T>
    {
        ComparerModel(Never never) { }
        public static Comparer<T> Default => DefaultOrder<T>.Instance;
    }

    sealed class DefaultOrder<T> : Comparer<T>
    {
        public static readonly DefaultOrder<T> Instance = new DefaultOrder<T>();

        public override int Compare(T x, T y) => x == null ? (y == null ? 0 : -1) : y == null ? 1 : Engine.Compare(x, y);
    }

    /// It has the fields of both runtimes' lists, whose own code does the rest.
    [Model("System.Collections.Generic.List`1")]
    class ListModel<T>
    {
        T[] _items;
        internal int _size, _version;

        public ListModel() { _items = new T[0]; }

        public ListModel(int capacity)
        {
            if (capacity < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            _items = new T[capacity];
        }

        void AssumeInvariant() { Engine.Assume(_items != null); Engine.Assume(_size <= _items.Length & Engine.IsExactly<T[]>(_items)); }

        public int Count => _size;

        public T this[int index]
        {
            get { CheckIndex(index, _size - 1); return Engine.At(_items, index); }
            set { CheckIndex(index, _size - 1); Engine.At(_items, index) = value; _version++; }
        }

        static void CheckIndex(int index, int last) { if (index < 0 || index > last) throw new ArgumentOutOfRangeException(Engine.AnyString()); }

        void MakeRoom()
        {
            Engine.Assume(_size < 0x3fffffff); // more is out of memory
            if (_size == _items.Length) Array.Resize(ref _items, _size == 0 ? 4 : 2 * _size);
            _version++;
        }

        public void Add(T x) { MakeRoom(); Engine.At(_items, _size++) = x; }

        public void Insert(int index, T x)
        {
            CheckIndex(index, _size);
            MakeRoom();
            Engine.Move(ref Engine.At(_items, index + 1), ref Engine.At(_items, index), _size++ - index);
            Engine.At(_items, index) = x;
        }

        public void RemoveAt(int index)
        {
            CheckIndex(index, _size - 1);
            Engine.Move(ref Engine.At(_items, index), ref Engine.At(_items, index + 1), --_size - index);
            Engine.Release(ref Engine.At(_items, _size), 1);
            _version++;
        }

        public bool Remove(T x)
        {
            int index = IndexOf(x);
            if (index >= 0) RemoveAt(index);
            return index >= 0;
        }

        public void Clear() { Engine.Release(ref Engine.At(_items, 0), _size); _size = 0; _version++; }
        public int IndexOf(T x) => Array.IndexOf(_items, x, 0, _size);
        public bool Contains(T x) => IndexOf(x) >= 0;
        public ListEnumerator<T> GetEnumerator() => new ListEnumerator<T>(this);
    }

    [Model("System.Collections.Generic.List`1+Enumerator"), OwnFields]
    struct ListEnumerator<T> : IDisposable
    {
        readonly ListModel<T> source;
        readonly int expected;
        int next;
        T item;

        internal ListEnumerator(ListModel<T> list) { source = list; expected = list._version; next = 0; item = default(T); }
        public T Current => item;
        public void Dispose() { }

        public bool MoveNext()
        {
            if (expected != source._version) throw new InvalidOperationException();
            bool more = (uint)next < (uint)source.Count;
            item = more ? source[next++] : default(T);
            return more;
        }
    }

    /// It searches its entries one by one, and keeps them in the order that the runtimes do.
    [Model("System.Collections.Generic.Dictionary`2"), OwnFields]
    class DictionaryModel<TKey, TValue>
    {
        internal struct Slot
        {
            public TKey Key;
            public TValue Value;
            public bool Free;
            public int Hash, NextFree;
        }

        internal Slot[] slots;
        internal int used, changes;
        int freed, firstFree;
        /// Whether a key has taken a slot before that of an older one.
        bool unordered;
        IEqualityComparer<TKey> keys;

        public DictionaryModel() { }
        public DictionaryModel(int capacity) : this(capacity, null) { }
        public DictionaryModel(IEqualityComparer<TKey> comparer) : this(0, comparer) { }

        public DictionaryModel(int capacity, IEqualityComparer<TKey> comparer)
        {
            if (capacity < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            keys = comparer;
            if (capacity > 0) slots = new Slot[0];
        }

        void AssumeInvariant() { Engine.Assume(freed >= 0 & freed <= used & (used == 0 || slots != null && used <= slots.Length)); }

        public int Count => used - freed;
        public Dictionary<TKey, TValue>.KeyCollection Keys => Engine.Remade(new Dictionary<TKey, TValue>.KeyCollection(Engine.As<Dictionary<TKey, TValue>>(this)));
        public Dictionary<TKey, TValue>.ValueCollection Values => Engine.Remade(new Dictionary<TKey, TValue>.ValueCollection(Engine.As<Dictionary<TKey, TValue>>(this)));
        public DictionaryEnumerator<TKey, TValue> GetEnumerator() => new DictionaryEnumerator<TKey, TValue>(this, 2);

        /// Only a hash code that the program itself computes can fail, or disagree with Equals.
        int HashOf(TKey key)
        {
            if (key == null) throw new ArgumentNullException(Engine.AnyString());
            return keys != null ? keys.GetHashCode(key) : Engine.HashesPlainly<TKey>() ? 0 : key.GetHashCode();
        }

        bool Same(TKey held, TKey key) => keys != null ? keys.Equals(held, key) : DefaultEquality<TKey>.Same(held, key);

        /// The runtimes try the newest of the keys with one hash code first.
        int Locate(TKey key, int hash)
        {
            // Where the slots do not show their ages, a proof tries the keys in any order.
            for (int last = -1; (keys != null || !Engine.HashesPlainly<TKey>()) && unordered && Engine.Any(false);)
            {
                int i = Engine.Any(0);
                Engine.Assume(i >= 0 & i < used & i != last);
                Slot slot = Engine.At(slots, i);
                Engine.Assume(!slot.Free & slot.Hash == hash);
                if (Same(slot.Key, key)) return i;
                if (last >= 0 && Engine.Any(false)) return -1;
                last = i;
            }
            for (int i = used - 1; i >= 0; i--)
            {
                Slot slot = Engine.At(slots, i);
                if (!slot.Free && slot.Hash == hash && Same(slot.Key, key)) return i;
            }
            return -1;
        }

        /// A dictionary that has no room yet asks for no hash code.
        int Search(TKey key) => key != null && slots == null ? -1 : Locate(key, HashOf(key));

        public bool ContainsKey(TKey key) => Search(key) >= 0;

        public bool TryGetValue(TKey key, out TValue value)
        {
            int at = Search(key);
            value = at < 0 ? default(TValue) : Engine.At(slots, at).Value;
            return at >= 0;
        }

        public TValue this[TKey key]
        {
            get { TValue value; if (!TryGetValue(key, out value)) throw new KeyNotFoundException(); return value; }
            set { Put(key, value, true); }
        }

        public void Add(TKey key, TValue value) { if (!Put(key, value, false)) throw new ArgumentException(Engine.AnyString()); }
        public bool TryAdd(TKey key, TValue value) => Put(key, value, false);

        bool Put(TKey key, TValue value, bool overwrite)
        {
            int hash = HashOf(key), at = Locate(key, hash);
            if (at >= 0)
            {
                if (overwrite) Engine.At(slots, at).Value = value;
                if (overwrite && Engine.OnMono) changes++;
                return false;
            }
            if (freed > 0)
            {
                firstFree = Engine.At(slots, at = firstFree).NextFree;
                freed--;
                unordered |= at < used - 1;
            }
            else
            {
                Engine.Assume(used < 0x3fffffff); // more is out of memory
                if (slots == null || used == slots.Length) Array.Resize(ref slots, 2 * used + 16);
                at = used++;
            }
            Engine.At(slots, at) = new Slot { Key = key, Value = value, Hash = hash };
            changes++;
            return true;
        }

        public bool Remove(TKey key)
        {
            int at = Search(key);
            if (at < 0) return false;
            Engine.At(slots, at) = new Slot { Free = true, NextFree = firstFree };
            firstFree = at;
            freed++;
            if (Engine.OnMono) changes++;
            return true;
        }

        public void Clear()
        {
            used = freed = 0;
            unordered = false;
            if (Engine.OnMono) changes++;
        }
    }

    [Model("System.Collections.Generic.Dictionary`2+Enumerator"), OwnFields]
    struct DictionaryEnumerator<TKey, TValue> : IDisposable
    {
        readonly DictionaryModel<TKey, TValue> source;
        readonly int expected;
        int next;
        KeyValuePair<TKey, TValue> pair;

        internal DictionaryEnumerator(DictionaryModel<TKey, TValue> dictionary, int kind)
        {
            source = dictionary;
            expected = dictionary.changes;
            next = 0;
            pair = default(KeyValuePair<TKey, TValue>);
        }

        public KeyValuePair<TKey, TValue> Current => pair;
        public void Dispose() { }

        public bool MoveNext()
        {
            if (expected != source.changes) throw new InvalidOperationException();
            while (next < source.used)
            {
                var slot = Engine.At(source.slots, next++);
                pair = new KeyValuePair<TKey, TValue>(slot.Key, slot.Value);
                if (!slot.Free) return true;
            }
            pair = default(KeyValuePair<TKey, TValue>);
            return false;
        }
    }

    [Model("System.Collections.Generic.Dictionary`2+KeyCollection+Enumerator"), OwnFields]
    struct KeyEnumerator<TKey, TValue>
    {
        DictionaryEnumerator<TKey, TValue> pairs;

        internal KeyEnumerator(DictionaryModel<TKey, TValue> dictionary) { pairs = dictionary.GetEnumerator(); }
        public TKey Current => pairs.Current.Key;
        public bool MoveNext() => pairs.MoveNext();
    }

    [Model("System.Collections.Generic.Dictionary`2+ValueCollection+Enumerator"), OwnFields]
    struct ValueEnumerator<TKey, TValue>
    {
        DictionaryEnumerator<TKey, TValue> pairs;

        internal ValueEnumerator(DictionaryModel<TKey, TValue> dictionary) { pairs = dictionary.GetEnumerator(); }
        public TValue Current => pairs.Current.Value;
        public bool MoveNext() => pairs.MoveNext();
    }
}
