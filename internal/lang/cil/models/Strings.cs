using System;
using System.Collections.Generic;
using System.Text;

namespace Cosym
{
    [Model("System.String")]
    sealed class StringModel
    {
        public static readonly string Empty;

        extern StringModel(char[] chars);
        extern StringModel(char c, int count);
        public extern int Length { get; }
        public extern char get_Chars(int index);

        string Text => Engine.As<string>(this);

        // A constructor runs the New with its parameters.
        static string New(char[] chars) => chars == null ? "" : New(chars, 0, chars.Length);
        static string New(ReadOnlySpan<char> chars) => Spans.ToString(chars);

        static string New(char[] chars, int start, int count)
        {
            Runtime.NotNull(chars);
            Runtime.InRange(start, count, chars.Length);
            return Engine.Freeze(ref Engine.At(chars, start), count);
        }

        static string New(char c, int count)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(Engine.AnyString());
            var chars = new char[count];
            for (int i = 0; i < count; i++) Engine.At(chars, i) = c;
            return Engine.Freeze(ref Engine.At(chars, 0), count);
        }

        static bool HasAt(string text, int at, string part) => Engine.Mismatch(text, at, part, 0, part.Length) == part.Length;

        public static bool Equals(string x, string y) => (object)x == null || (object)y == null ? (object)x == (object)y : x.Length == y.Length && HasAt(x, 0, y);
        public static bool op_Equality(string x, string y) => Equals(x, y);
        public static bool op_Inequality(string x, string y) => !Equals(x, y);
        public bool Equals(string other) => Equals(Text, other);
        public override bool Equals(object other) => Equals(Text, other as string);
        public bool Equals(string other, StringComparison how) => Equals(Text, other, how);
        public static bool Equals(string x, string y, StringComparison how) { Ordinal(how); return Equals(x, y); }
        public override int GetHashCode() => Runtime.AnyHash();
        public override string ToString() => Text;
        public static bool IsNullOrEmpty(string text) => (object)text == null || text.Length == 0;

        static void Ordinal(StringComparison how) { if (how != StringComparison.Ordinal) Engine.Unmodelled("a comparison of strings that is not ordinal"); }

        public static int CompareOrdinal(string x, string y)
        {
            if ((object)x == null || (object)y == null) return (object)x == (object)y ? 0 : (object)x == null ? -1 : 1;
            int common = Math.Min(x.Length, y.Length), at = (int)Engine.Mismatch(x, 0, y, 0, common);
            if (at < common) return Engine.CharAt(x, at) - Engine.CharAt(y, at);
            return x.Length == y.Length ? 0 : x.Length > y.Length ? Lead(x, common) : -Lead(y, common);
        }

        /// How far a string is beyond a prefix of it. The runtimes compare characters in pairs, and so may reach the end mark of the prefix.
        static int Lead(string text, int prefix)
        {
            char next = Engine.CharAt(text, prefix);
            int lead = Engine.Any(next != 0 && (prefix == 0 || prefix % 2 == 1) ? next : text.Length - prefix);
            Engine.Assume(lead > 0);
            return lead;
        }

        public static string Concat(string x, string y)
        {
            x = x ?? "";
            y = y ?? "";
            Engine.Assume(x.Length <= 0x3fffffdf - y.Length); // more is out of memory
            return Engine.Join(x, 0, x.Length, y, 0, y.Length);
        }

        public static string Concat(string x, string y, string z) => Concat(Concat(x, y), z);
        public static string Concat(string x, string y, string z, string w) => Concat(Concat(x, y, z), w);
        public static string Concat(object x) => x?.ToString() ?? "";
        public static string Concat(object x, object y) => Concat(Concat(x), Concat(y));
        public static string Concat(object x, object y, object z) => Concat(Concat(x, y), Concat(z));
        public static string Concat(string[] parts) => Join("", parts);
        public static string Concat(ReadOnlySpan<char> x, ReadOnlySpan<char> y) => Concat(New(x), New(y));
        public static string Concat(ReadOnlySpan<char> x, ReadOnlySpan<char> y, ReadOnlySpan<char> z) => Concat(New(x), New(y), New(z));
        public static string Concat(ReadOnlySpan<char> x, ReadOnlySpan<char> y, ReadOnlySpan<char> z, ReadOnlySpan<char> w) => Concat(New(x), New(y), New(z), New(w));

        public static string Concat(ReadOnlySpan<string> parts) => Join("", parts.ToArray());
        public static string Join(string separator, ReadOnlySpan<string> parts) => Join(separator, parts.ToArray());
        public string[] Split(ReadOnlySpan<char> separators) => Split(separators.ToArray());

        public static string Concat(ReadOnlySpan<object> parts)
        {
            string all = "";
            for (int i = 0; i < parts.Length; i++) all = Concat(all, Concat(Engine.First(parts.Slice(i))));
            return all;
        }

        public static string Concat(object[] parts)
        {
            Runtime.NotNull(parts);
            string all = "";
            foreach (object part in parts) all = Concat(all, Concat(part));
            return all;
        }

        public static string Join(string separator, string[] parts)
        {
            Runtime.NotNull(parts);
            string all = "";
            for (int i = 0; i < parts.Length; i++) all = Concat(all, i == 0 ? "" : separator, parts[i]);
            return all;
        }

        /// It does not ask a subclass of List for its enumerator.
        public static string Join(string separator, IEnumerable<string> parts)
        {
            var list = parts as List<string>;
            if (list == null) return Join<string>(separator, parts);
            string all = "";
            for (int i = 0; i < list.Count; i++) all = Concat(all, i == 0 ? "" : separator, list[i]);
            return all;
        }

        public static string Join<T>(string separator, IEnumerable<T> parts)
        {
            Runtime.NotNull(parts);
            string all = null;
            foreach (T part in parts)
            {
                if (Engine.IsValue<T>() && part is IFormattable) RefuseTryFormat(part);
                all = Concat(all, all == null ? "" : separator, part == null ? "" : part.ToString());
            }
            return all ?? "";
        }

        public string Substring(int start) => Substring(start, Length - start);

        public string Substring(int start, int length)
        {
            Runtime.InRange(start, length, Length);
            return Engine.Join(Text, start, length, "", 0, 0);
        }

        public string Remove(int start, int count)
        {
            Runtime.InRange(start, count, Length);
            return Engine.Join(Text, 0, start, Text, start + count, Length - start - count);
        }

        public string Insert(int at, string text) { Runtime.NotNull(text); return Concat(Substring(0, at), text, Substring(at)); }

        public char[] ToCharArray()
        {
            var chars = new char[Length];
            Engine.Thaw(ref Engine.At(chars, 0), Text, 0, Length);
            return Length == 0 ? Engine.Remade(chars) : chars;
        }

        public int IndexOf(char c) => IndexOf(c, 0, Length);
        public int IndexOf(char c, int start) => IndexOf(c, start, Length - start);
        public bool Contains(char c) => IndexOf(c) >= 0;

        public int IndexOf(char c, int start, int count)
        {
            Runtime.InRange(start, count, Length);
            for (int i = start, end = start + count; i < end; i++)
                if (Engine.CharAt(Text, i) == c) return i;
            return -1;
        }

        public int LastIndexOf(char c)
        {
            int i = Length - 1;
            while (i >= 0 && Engine.CharAt(Text, i) != c) i--;
            return i;
        }

        public bool Contains(string part) => IndexOf(part, StringComparison.Ordinal) >= 0;

        public int IndexOf(string part, StringComparison how)
        {
            Runtime.NotNull(part);
            Ordinal(how);
            for (int i = 0; i <= Length - part.Length; i++)
                if (HasAt(Text, i, part)) return i;
            return -1;
        }

        public bool StartsWith(string part, StringComparison how) { Runtime.NotNull(part); Ordinal(how); return part.Length <= Length && HasAt(Text, 0, part); }
        public bool EndsWith(string part, StringComparison how) { Runtime.NotNull(part); Ordinal(how); return part.Length <= Length && HasAt(Text, Length - part.Length, part); }

        // What a culture says is left open. A concrete run takes the ordinal answer, which is right for plain ASCII.
        public bool StartsWith(string part) => ByCulture(StartsWith(part, StringComparison.Ordinal), part);
        public bool EndsWith(string part) => ByCulture(EndsWith(part, StringComparison.Ordinal), part);
        public string ToUpper() => ToUpperInvariant();
        public string ToLower() => ToLowerInvariant();
        public string ToUpperInvariant() => WithCase('a', 'A');
        public string ToLowerInvariant() => WithCase('A', 'a');

        bool ByCulture(bool ordinal, string part)
        {
            if (Engine.Concrete && !(IsPlain(Text) && IsPlain(part))) Runtime.Inexact();
            return Engine.Any(ordinal);
        }

        static bool IsPlain(string text)
        {
            foreach (char c in text)
                if (c < ' ' && c != '\t' || c > '~') return false;
            return true;
        }

        string WithCase(char from, char to)
        {
            var chars = ToCharArray();
            for (int i = 0; i < chars.Length; i++)
            {
                char c = Engine.At(chars, i);
                if (c >= 0x80) Runtime.Inexact();
                Engine.At(chars, i) = c >= 0x80 ? Engine.Any(c) : (uint)(c - from) < 26 ? (char)(c - from + to) : c;
            }
            return New(chars);
        }

        public string Trim() => Trimmed(true, true);
        public string TrimStart() => Trimmed(true, false);
        public string TrimEnd() => Trimmed(false, true);

        string Trimmed(bool left, bool right)
        {
            int start = 0, end = Length;
            while (left && start < end && char.IsWhiteSpace(Engine.CharAt(Text, start))) start++;
            while (right && start < end && char.IsWhiteSpace(Engine.CharAt(Text, end - 1))) end--;
            return Engine.Join(Text, start, end - start, "", 0, 0);
        }

        public string Replace(char old, char replacement)
        {
            var chars = ToCharArray();
            for (int i = 0; i < chars.Length; i++)
                if (Engine.At(chars, i) == old) Engine.At(chars, i) = replacement;
            return New(chars);
        }

        public string Replace(string old, string replacement)
        {
            Runtime.NotNull(old);
            if (old.Length == 0) throw new ArgumentException(Engine.AnyString());
            string done = "", rest = Text;
            for (int at; (at = rest.IndexOf(old, StringComparison.Ordinal)) >= 0; rest = rest.Substring(at + old.Length))
                done = Concat(done, rest.Substring(0, at), replacement);
            return Concat(done, rest);
        }

        public string PadLeft(int width, char c) => Concat(Padding(width, c), Text);
        public string PadRight(int width, char c) => Concat(Text, Padding(width, c));
        string Padding(int width, char c) => New(c, width < 0 ? width : Math.Max(width - Length, 0));

        public string[] Split(char[] separators)
        {
            if (separators == null || separators.Length != 1) Engine.Unmodelled("a split at several characters");
            return Split(separators[0], StringSplitOptions.None);
        }

        public string[] Split(char separator, StringSplitOptions options)
        {
            if (options != StringSplitOptions.None) Engine.Unmodelled("a split with options");
            int count = 1, start = 0;
            for (int i = 0; i < Length; i++)
                if (Engine.CharAt(Text, i) == separator) count++;
            Engine.Assume(count > 0);
            var parts = new string[count];
            for (int i = 0; i < count; i++)
            {
                int end = start;
                while (end < Length && Engine.CharAt(Text, end) != separator) end++;
                Engine.At(parts, i) = Engine.Join(Text, start, end - start, "", 0, 0);
                start = end + 1;
            }
            return parts;
        }

        public static string Format(string format, object x) => Format(format, new[] { x });
        public static string Format(string format, object x, object y) => Format(format, new[] { x, y });
        public static string Format(string format, object x, object y, object z) => Format(format, new[] { x, y, z });

        public static string Format(string format, object[] args)
        {
            string done = "";
            FormatInto(ref done, format, args);
            return done;
        }

        public static string Format(string format, ReadOnlySpan<object> args)
        {
            Runtime.NotNull(format);
            string done = "", spec;
            for (int start = 0, index; (index = NextHole(ref done, format, ref start, args.Length, out spec)) >= 0;)
                done = Concat(done, Formatted(Engine.First(args.Slice(index)), spec));
            return done;
        }

        /// It writes piece by piece, which an argument or a handler of its exception may see.
        internal static void FormatInto(ref string done, string format, object[] args)
        {
            Runtime.NotNull(format);
            Runtime.NotNull(args);
            string spec;
            for (int start = 0, index; (index = NextHole(ref done, format, ref start, args.Length, out spec)) >= 0;)
            {
                string part = Formatted(args[index], spec);
                done = Concat(done, part);
            }
        }

        /// Writes the text before the next hole and steps over that. It gives the number of the hole's argument, or -1 at the end.
        static int NextHole(ref string done, string format, ref int start, int count, out string spec)
        {
            for (int i = start; i < format.Length; i++)
            {
                char c = format[i];
                if (c != '{' && c != '}') continue;
                done = Concat(done, format.Substring(start, i - start));
                start = ++i;
                if (i < format.Length && format[i] == c) continue;
                int index = 0, end = format.IndexOf('}', i);
                if (c == '}' || end < 0 || format[i] < '0' || format[i] > '9') throw new FormatException();
                while (format[i] >= '0' && format[i] <= '9' && index < 1000000) index = 10 * index + format[i++] - '0';
                if (i < end && format[i] != ':') Engine.Unmodelled("an alignment in a format");
                spec = i + 1 < end ? format.Substring(i + 1, end - i - 1) : null;
                if (spec != null && spec.IndexOf('{') >= 0 || Engine.OnMono && i < end && end + 1 < format.Length && format[end + 1] == '}')
                    Engine.Unmodelled("a brace in a format");
                if (index >= count) throw new FormatException();
                start = end + 1;
                return index;
            }
            done = Concat(done, format.Substring(start));
            spec = null;
            return -1;
        }

        internal static string Formatted(object x, string format)
        {
            var formattable = x as IFormattable;
            if (formattable == null || format == null && Numbers.IsPlain(x)) return Concat(x);
            RefuseTryFormat(x);
            return formattable.ToString(format, null);
        }

        static void RefuseTryFormat(object x) { if (Engine.FormatsItself(x)) Engine.Unmodelled("formatting by the program's own TryFormat"); }
    }

    [Model("System.Text.StringBuilder"), OwnFields]
    sealed class StringBuilderModel
    {
        string text;

        public StringBuilderModel() { }
        public StringBuilderModel(string start) { text = start; }
        public StringBuilderModel(int capacity) { if (capacity < 0) throw new ArgumentOutOfRangeException(Engine.AnyString()); }

        StringBuilder With(string changed) { text = changed; return Engine.As<StringBuilder>(this); }

        public override string ToString() => text ?? "";
        public string ToString(int start, int length) => ToString().Substring(start, length);
        public char get_Chars(int index) => ToString()[index];
        public void set_Chars(int index, char c) { text = ToString().Remove(index, 1).Insert(index, c.ToString()); }
        public int Length { get { return ToString().Length; } set { text = value <= Length ? ToString(0, value) : ToString().PadRight(value, '\0'); } }
        public StringBuilder Clear() => With(null);
        public StringBuilder Append(string x) => With(string.Concat(text, x));
        public StringBuilder Append(ReadOnlySpan<char> x) => Append(Spans.ToString(x));
        public StringBuilder Append(char x) => Append(x.ToString());
        public StringBuilder Append(char x, int count) => count > int.MaxValue - Length ? throw new ArgumentOutOfRangeException(Engine.AnyString()) : Append(new string(x, count));
        public StringBuilder Append(int x) => Append(x.ToString());
        public StringBuilder Append(uint x) => Append(x.ToString());
        public StringBuilder Append(long x) => Append(x.ToString());
        public StringBuilder Append(ulong x) => Append(x.ToString());
        public StringBuilder Append(double x) => Append(x.ToString());
        public StringBuilder Insert(int at, string x) => With(ToString().Insert(at, x ?? ""));
        public StringBuilder Insert(int at, char x) => Insert(at, x.ToString());
        public StringBuilder Remove(int start, int count) => With(ToString().Remove(start, count));
        public StringBuilder AppendFormat(string format, object x) => AppendAll(format, new[] { x });
        public StringBuilder AppendFormat(string format, object x, object y) => AppendAll(format, new[] { x, y });
        StringBuilder AppendAll(string format, object[] args) { StringModel.FormatInto(ref text, format, args); return With(text); }
    }

    [Model("System.Runtime.CompilerServices.DefaultInterpolatedStringHandler"), OwnFields]
    struct InterpolationModel
    {
        /// Copies of a handler share its buffer, and so this count of the writes to it.
        sealed class Writes { public int Count; }

        string text;
        Writes all;
        int seen;

        public InterpolationModel(int literalLength, int holes) : this(literalLength, holes, null) { }

        public InterpolationModel(int literalLength, int holes, IFormatProvider culture)
        {
            text = culture == null ? "" : Cultures.Text();
            all = new Writes();
            seen = 0;
        }

        public InterpolationModel(int literalLength, int holes, IFormatProvider culture, Span<char> room) : this(literalLength, holes, culture)
        {
            if (Engine.Any(false)) Engine.Unmodelled("interpolation in a buffer that is lent");
        }

        void Write(string next)
        {
            if (all == null) all = new Writes();
            if (seen++ != all.Count++) Engine.Unmodelled("a copy of an interpolation handler");
            text = next;
        }

        public void AppendLiteral(string x) { Write(string.Concat(text, x.ToString())); }
        public void AppendFormatted(string x) { AppendLiteral(x ?? ""); }
        public void AppendFormatted(ReadOnlySpan<char> x) { AppendLiteral(Spans.ToString(x)); }
        public void AppendFormatted<T>(T x) { AppendFormatted(x, 0, null); }
        public void AppendFormatted<T>(T x, string format) { AppendFormatted(x, 0, format); }
        public void AppendFormatted<T>(T x, int width) { AppendFormatted(x, width, null); }

        public void AppendFormatted<T>(T x, int width, string format)
        {
            string part = StringModel.Formatted(x, format) ?? "";
            if (width == int.MinValue) Engine.Unmodelled("an alignment that overflows");
            AppendLiteral(width == 0 ? part : width < 0 ? part.PadRight(-width, ' ') : part.PadLeft(width, ' '));
        }

        public string ToStringAndClear() { string whole = text ?? ""; Write(null); return whole; }
    }
}
