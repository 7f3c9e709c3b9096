using System;

namespace Cosym
{
    /// Numbers as the invariant culture writes and reads them.
    static class Numbers
    {
        public static bool IsPlain(object x) => x is int || x is long || x is uint || x is ulong || x is short || x is ushort || x is byte || x is sbyte || x is char || x is Enum || x is decimal;

        public static string Signed(long x) => x < 0 ? "-" + Digits((ulong)-x, 10, 'a') : Digits((ulong)x, 10, 'a');

        public static string Digits(ulong x, uint radix, char ten)
        {
            var digits = new char[20];
            int at = digits.Length;
            do
            {
                uint digit = (uint)(x % radix);
                Engine.At(digits, --at) = (char)(digit < 10 ? '0' + digit : ten + digit - 10);
            } while ((x /= radix) != 0);
            return Engine.Freeze(ref Engine.At(digits, at), digits.Length - at);
        }

        static string DigitsContract(ulong x, uint radix, char ten)
        {
            string digits = Engine.AnyString();
            Engine.Assume(digits.Length >= 1 && digits.Length <= 20);
            return digits;
        }

        /// An integer in a standard format, from its decimal text and its bits.
        public static string Format(string plain, ulong bits, string format)
        {
            if (string.IsNullOrEmpty(format)) return plain;
            int width = Precision(format, "DXNFGEP");
            if (format[0] == 'x' || format[0] == 'X') return Digits(bits, 16, format[0] == 'x' ? 'a' : 'A').PadLeft(width, '0');
            if (format[0] != 'd' && format[0] != 'D') return Runtime.AnyText();
            return plain[0] == '-' ? "-" + plain.Substring(1).PadLeft(width, '0') : plain.PadLeft(width, '0');
        }

        public static string Real(string format)
        {
            if (!string.IsNullOrEmpty(format)) Precision(format, "NFGEPR");
            return Runtime.AnyText();
        }

        static int Precision(string format, string letters)
        {
            int width = 0;
            bool standard = format.Length <= 3 && letters.IndexOf((char)(format[0] & ~32)) >= 0;
            for (int i = 1; standard && i < format.Length; i++)
            {
                standard = format[i] >= '0' && format[i] <= '9';
                width = 10 * width + format[i] - '0';
            }
            if (!standard) Engine.Unmodelled("a custom format for a number");
            return width;
        }

        public enum Parsed { Number, Malformed, TooLarge }

        static bool IsSpace(char c) => c == ' ' || c >= '\t' && c <= '\r';

        public static Parsed Read(string text, long most, out long value)
        {
            value = 0;
            int i = 0, end = text.Length;
            while (end > 0 && Engine.CharAt(text, end - 1) == '\0') end--;
            while (end > 0 && IsSpace(Engine.CharAt(text, end - 1))) end--;
            while (i < end && IsSpace(Engine.CharAt(text, i))) i++;
            bool negative = i < end && Engine.CharAt(text, i) == '-', large = false;
            if (negative || i < end && Engine.CharAt(text, i) == '+') i++;
            if (i >= end) return Parsed.Malformed;
            ulong magnitude = 0, limit = (ulong)most + (negative ? 1UL : 0UL);
            for (; i < end; i++)
            {
                uint digit = (uint)(Engine.CharAt(text, i) - '0');
                if (digit > 9) return Parsed.Malformed;
                large = large || magnitude > (ulong)most / 10 || (magnitude = 10 * magnitude + digit) > limit;
            }
            if (large) return Parsed.TooLarge;
            value = negative ? -(long)magnitude : (long)magnitude;
            return Parsed.Number;
        }

        public static long Parse(string text, long most)
        {
            Runtime.NotNull(text);
            long value;
            Parsed parsed = Read(text, most, out value);
            if (parsed == Parsed.Malformed) throw new FormatException();
            if (parsed == Parsed.TooLarge) throw new OverflowException();
            return value;
        }
    }

    static class Floats
    {
        /// Which NaN an operation gives depends on its operands and on the machine.
        public static double AnyNaN()
        {
            long bits = Engine.Any(BitConverter.DoubleToInt64Bits(double.NaN));
            return BitConverter.Int64BitsToDouble(bits | 0x7ff8000000000000);
        }

        /// Each subtraction is exact, since what it takes away is at least half of what is there.
        public static double Remainder(double x, double y)
        {
            double rest = Math.Abs(x), unit = Math.Abs(y), step = unit;
            if (!(rest < double.PositiveInfinity && unit > 0)) return AnyNaN();
            while (step * 2 <= rest && step < double.PositiveInfinity) step *= 2;
            for (; rest >= unit; step /= 2)
                if (rest >= step) rest -= step;
            return BitConverter.DoubleToInt64Bits(x) < 0 ? -rest : rest;
        }

        static double RemainderContract(double x, double y)
        {
            if (!(Math.Abs(x) < double.PositiveInfinity && Math.Abs(y) > 0)) return AnyNaN();
            double rest = Math.Abs(Engine.Any(0.0));
            Engine.Assume(rest < Math.Abs(y) && rest <= Math.Abs(x));
            return BitConverter.DoubleToInt64Bits(x) < 0 ? -rest : rest;
        }
    }

    [Model("System.Math")]
    static class MathModel
    {
        public static int Min(int x, int y) => x < y ? x : y;
        public static int Max(int x, int y) => x < y ? y : x;
        public static long Min(long x, long y) => x < y ? x : y;
        public static long Max(long x, long y) => x < y ? y : x;
        public static int Abs(int x) => x >= 0 ? x : -x < 0 ? throw new OverflowException() : -x;
        public static long Abs(long x) => x >= 0 ? x : -x < 0 ? throw new OverflowException() : -x;
        public static double Abs(double x) => BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(x) & long.MaxValue);
        public static float Abs(float x) => (float)Abs((double)x);
        public static DecimalModel Abs(DecimalModel x) => DecimalModel.Absolute(x);
        public static DecimalModel Round(DecimalModel x) => DecimalModel.Round(x, 0);
        public static DecimalModel Round(DecimalModel x, int places) => DecimalModel.Round(x, places);
        public static ValueTuple<double, double> SinCos(double x) => new ValueTuple<double, double>(Math.Sin(x), Math.Cos(x));
        public static extern double Sqrt(double x);
        public static extern double Floor(double x);
        public static extern double Ceiling(double x);

        public static double Round(double x)
        {
            const double whole = 4503599627370496; // from here on, doubles have no fraction
            if (!(Abs(x) < whole)) return Abs(x) >= whole ? x : Floats.AnyNaN();
            double rounded = Abs(x) + whole - whole;
            return BitConverter.DoubleToInt64Bits(x) < 0 ? -rounded : rounded;
        }
    }

    [Model("System.Int32")]
    struct Int32Model : IComparable<int>
    {
        int m_value;

        public int CompareTo(int other) => m_value < other ? -1 : m_value > other ? 1 : 0;
        public override bool Equals(object other) => other is int && (int)other == m_value;
        public override int GetHashCode() => m_value;
        public override string ToString() => Numbers.Signed(m_value);
        public string ToString(string format) => Numbers.Format(ToString(), (uint)m_value, format);
        public string ToString(string format, IFormatProvider culture) => culture == null ? ToString(format) : Cultures.Text();
        public static int Parse(string text) => (int)Numbers.Parse(text, int.MaxValue);

        public static bool TryParse(string text, out int value)
        {
            long wide = 0;
            bool parsed = text != null && Numbers.Read(text, int.MaxValue, out wide) == Numbers.Parsed.Number;
            value = (int)wide;
            return parsed;
        }
    }

    [Model("System.Int64")]
    struct Int64Model : IComparable<long>
    {
        long m_value;

        public int CompareTo(long other) => m_value < other ? -1 : m_value > other ? 1 : 0;
        public override bool Equals(object other) => other is long && (long)other == m_value;
        public override int GetHashCode() => (int)m_value ^ (int)(m_value >> 32);
        public override string ToString() => Numbers.Signed(m_value);
        public string ToString(string format) => Numbers.Format(ToString(), (ulong)m_value, format);
        public string ToString(string format, IFormatProvider culture) => culture == null ? ToString(format) : Cultures.Text();
        public static long Parse(string text) => Numbers.Parse(text, long.MaxValue);
        public static bool TryParse(string text, out long value) { value = 0; return text != null && Numbers.Read(text, long.MaxValue, out value) == Numbers.Parsed.Number; }
    }

    static class Cultures
    {
        public static string Text() { Engine.Unmodelled("formatting for a given culture"); return ""; }
    }

    [Model("System.UInt32")]
    struct UInt32Model : IComparable<uint>
    {
        uint m_value;

        public int CompareTo(uint other) => m_value < other ? -1 : m_value > other ? 1 : 0;
        public override string ToString() => Numbers.Signed(m_value);
        public string ToString(string format) => Numbers.Format(ToString(), m_value, format);
    }

    [Model("System.UInt64")] struct UInt64Model { ulong m_value; public override string ToString() => Numbers.Digits(m_value, 10, 'a'); }
    [Model("System.Int16")] struct Int16Model { short m_value; public override string ToString() => Numbers.Signed(m_value); }
    [Model("System.UInt16")] struct UInt16Model { ushort m_value; public override string ToString() => Numbers.Signed(m_value); }
    [Model("System.SByte")] struct SByteModel { sbyte m_value; public override string ToString() => Numbers.Signed(m_value); }
    [Model("System.Boolean")] struct BooleanModel { bool m_value; public override string ToString() => m_value ? "True" : "False"; }

    [Model("System.Byte")]
    struct ByteModel
    {
        byte m_value;

        public override string ToString() => Numbers.Signed(m_value);
        public string ToString(string format) => Numbers.Format(ToString(), m_value, format);
    }

    [Model("System.Single")]
    struct SingleModel
    {
        float m_value;

        public override string ToString() => Numbers.Real(null);
        public string ToString(string format, IFormatProvider culture) => culture == null ? Numbers.Real(format) : Cultures.Text();
    }

    [Model("System.Double")]
    struct DoubleModel
    {
        double m_value;

        public override string ToString() => Numbers.Real(null);
        public string ToString(string format) => Numbers.Real(format);
        public string ToString(string format, IFormatProvider culture) => culture == null ? Numbers.Real(format) : Cultures.Text();
    }

    [Model("System.Char")]
    struct CharModel
    {
        char m_value;

        public override string ToString() => ToString(m_value);
        public static string ToString(char c) => Engine.Freeze(ref c, 1);

        public static bool IsWhiteSpace(char c) =>
            c == ' ' || c >= '\t' && c <= '\r' || c >= 0x80 &&
            (c == 0x85 || c == 0xa0 || c == 0x1680 || c >= 0x2000 && c <= 0x200a || c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000);

        // Beyond ASCII, the answer is left open: it changes with the version of Unicode.
        static T Beyond<T>(T usual) { Runtime.Inexact(); return Engine.Any(usual); }
        public static bool IsDigit(char c) => c < 0x660 ? c >= '0' && c <= '9' : Beyond(false);
        public static bool IsUpper(char c) => c < 0x80 ? c >= 'A' && c <= 'Z' : Beyond(false);
        public static bool IsLower(char c) => c < 0x80 ? c >= 'a' && c <= 'z' : Beyond(false);
        public static bool IsLetter(char c) => c < 0x80 ? IsUpper(c) || IsLower(c) : Beyond(false);
        public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
        public static char ToUpperInvariant(char c) => c >= 0x80 ? Beyond(c) : IsLower(c) ? (char)(c - 32) : c;
        public static char ToLowerInvariant(char c) => c >= 0x80 ? Beyond(c) : IsUpper(c) ? (char)(c + 32) : c;
        public static char ToUpper(char c) => ToUpperInvariant(c);
        public static char ToLower(char c) => ToLowerInvariant(c);
    }
}
