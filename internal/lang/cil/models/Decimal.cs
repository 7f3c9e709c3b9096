using System;

namespace Cosym
{
    /// An integer of any size, which the lowering makes one word.
    struct Big
    {
        public static implicit operator Big(long x) { throw null; }
        public static Big operator +(Big x, Big y) { throw null; }
        public static Big operator -(Big x, Big y) { throw null; }
        public static Big operator *(Big x, Big y) { throw null; }
        /// It rounds down.
        public static Big operator /(Big x, Big y) { throw null; }
        public static Big operator %(Big x, Big y) { throw null; }
        public static bool operator <(Big x, Big y) { throw null; }
        public static bool operator >(Big x, Big y) => y < x;
        public static bool Same(Big x, Big y) { throw null; }
        public static long LowBits(Big x) { throw null; }
    }

    /// Its fields are the parameters of its longest constructor, as the writer of inputs expects.
    [Model("System.Decimal"), OwnFields]
    struct DecimalModel
    {
        const long Word = 1L << 32;
        const int MaxScale = 28;

        readonly int lo, mid, hi;
        readonly bool negative;
        readonly byte scale;

        public DecimalModel(int lo, int mid, int hi, bool negative, byte scale)
        {
            if (scale > MaxScale) throw new ArgumentOutOfRangeException(Engine.AnyString());
            this.lo = lo; this.mid = mid; this.hi = hi; this.negative = negative; this.scale = scale;
        }

        public DecimalModel(int x) : this((long)x) { }
        public DecimalModel(uint x) : this((ulong)x) { }
        public DecimalModel(ulong x) : this((int)x, (int)(x >> 32), 0, false, 0) { }
        public DecimalModel(long x) : this((int)(x < 0 ? -x : x), (int)((x < 0 ? -x : x) >> 32), 0, x < 0, 0) { }

        public DecimalModel(float x) : this((double)x) { }

        /// How the runtimes round is left open.
        public DecimalModel(double x)
        {
            if (!(Math.Abs(x) < 79228162514264337593543950336.0)) throw new OverflowException();
            Runtime.Inexact();
            lo = Engine.Any((int)Math.Min(Math.Abs(x), int.MaxValue)); mid = Engine.Any(0); hi = Engine.Any(0);
            negative = Engine.Any(x < 0); scale = Engine.Any((byte)0);
        }

        // The library's conversions read these.
        public byte Scale => Magnitude(this) > 0 ? (byte)Places(this) : (byte)Math.Min(Runtime.AnyHash() & 31, MaxScale); // that of a zero is not kept
        public static int[] GetBits(DecimalModel x) => new[] { x.lo, x.mid, x.hi, x.Scale << 16 | (IsNegative(x) ? int.MinValue : 0) };
        public static int GetBits(DecimalModel x, Span<int> bits) { new Span<int>(GetBits(x)).CopyTo(bits); return 4; }
        internal uint Low => (uint)lo;
        internal uint Mid => (uint)mid;
        internal uint High => (uint)hi;
        internal ulong Low64 => (ulong)Mid << 32 | Low;
        public static bool IsNegative(DecimalModel x) => Magnitude(x) > 0 ? x.negative : Runtime.AnyHash() < 0; // the sign of a zero is not kept

        static Big Limit => (Big)Word * Word * Word;
        static Big Magnitude(DecimalModel x) => ((Big)(uint)x.hi * Word + (uint)x.mid) * Word + (uint)x.lo;
        static Big Signed(DecimalModel x) => x.negative ? 0 - Magnitude(x) : Magnitude(x);
        static int Places(DecimalModel x) { Engine.Assume(x.scale <= MaxScale); return x.scale; }
        static int Places(DecimalModel x, DecimalModel y) => Math.Max(Places(x), Places(y));
        static Big At(DecimalModel x, int places) => Signed(x) * Ten(places - x.scale);
        static Big Whole(DecimalModel x) => x.negative ? 0 - Magnitude(x) / Ten(Places(x)) : Magnitude(x) / Ten(Places(x));

        /// The power is below 32. With no loop, an unknown one is a choice among constants.
        static Big Ten(int power) =>
            (Big)((power & 1) != 0 ? 10 : 1) * ((power & 2) != 0 ? 100 : 1) * ((power & 4) != 0 ? 10000 : 1) *
            ((power & 8) != 0 ? 100000000 : 1) * ((power & 16) != 0 ? 10000000000000000 : 1);

        /// Halves go to the even neighbour.
        static Big Nearest(Big x, Big y)
        {
            Big quotient = x / y, twice = x % y * 2;
            return twice > y || Big.Same(twice, y) && Big.Same(quotient % 2, 1) ? quotient + 1 : quotient;
        }

        static DecimalModel Fit(Big exact, int places)
        {
            Big magnitude = exact < 0 ? 0 - exact : exact, kept = magnitude;
            for (Big unit = 10; !(kept < Limit) || places > MaxScale; unit *= 10, places--)
            {
                if (places == 0) throw new OverflowException();
                kept = Nearest(magnitude, unit);
            }
            return new DecimalModel((int)Big.LowBits(kept), (int)Big.LowBits(kept / Word), (int)Big.LowBits(kept / Word / Word), exact < 0, (byte)places);
        }

        public static DecimalModel op_UnaryNegation(DecimalModel x) => new DecimalModel(x.lo, x.mid, x.hi, !x.negative, (byte)Places(x));
        public static DecimalModel op_Addition(DecimalModel x, DecimalModel y) => Fit(At(x, Places(x, y)) + At(y, Places(x, y)), Places(x, y));
        public static DecimalModel op_Subtraction(DecimalModel x, DecimalModel y) => op_Addition(x, op_UnaryNegation(y));

        /// The runtimes give some zeros no places, which shows in a later sum.
        public static DecimalModel op_Multiply(DecimalModel x, DecimalModel y)
        {
            int places = Places(x) + Places(y);
            bool vanishes = (x.mid | x.hi | y.mid | y.hi) == 0 ? places > MaxScale + 19 : (x.lo | x.mid | x.hi) == 0 | (y.lo | y.mid | y.hi) == 0;
            return vanishes ? default(DecimalModel) : Fit(Signed(x) * Signed(y), places);
        }

        public static DecimalModel op_Division(DecimalModel x, DecimalModel y)
        {
            if ((y.lo | y.mid | y.hi) == 0) throw new DivideByZeroException();
            int least = Math.Max(Places(x) - Places(y), 0), places = least;
            Big top = Magnitude(x) * Ten(least - x.scale + y.scale), bottom = Magnitude(y);
            if (!(Nearest(top, bottom) < Limit)) throw new OverflowException();
            if (!Big.Same(top % bottom, 0)) least = 0; // a quotient that was rounded loses all its trailing zeros
            for (; places < MaxScale && !Big.Same(top % bottom, 0) && Nearest(top * 10, bottom) < Limit; places++) top *= 10;
            Big quotient = Nearest(top, bottom);
            for (; places > least && Big.Same(quotient % 10, 0); places--) quotient /= 10;
            return Fit(x.negative == y.negative ? quotient : 0 - quotient, places);
        }

        public static DecimalModel op_Modulus(DecimalModel x, DecimalModel y)
        {
            if ((y.lo | y.mid | y.hi) == 0) throw new DivideByZeroException();
            Big top = At(Absolute(x), Places(x, y)), bottom = At(Absolute(y), Places(x, y));
            return top < bottom ? x : Fit(x.negative ? 0 - top % bottom : top % bottom, Places(x, y));
        }

        public static int Compare(DecimalModel x, DecimalModel y)
        {
            Big difference = At(x, Places(x, y)) - At(y, Places(x, y));
            return difference < 0 ? -1 : difference > 0 ? 1 : 0;
        }

        public static bool op_Equality(DecimalModel x, DecimalModel y) => Compare(x, y) == 0;
        public static bool op_Inequality(DecimalModel x, DecimalModel y) => Compare(x, y) != 0;
        public static bool op_LessThan(DecimalModel x, DecimalModel y) => Compare(x, y) < 0;
        public static bool op_LessThanOrEqual(DecimalModel x, DecimalModel y) => Compare(x, y) <= 0;
        public static bool op_GreaterThan(DecimalModel x, DecimalModel y) => Compare(x, y) > 0;
        public static bool op_GreaterThanOrEqual(DecimalModel x, DecimalModel y) => Compare(x, y) >= 0;
        public int CompareTo(DecimalModel other) => Compare(this, other);
        public bool Equals(DecimalModel other) => Compare(this, other) == 0;
        public override bool Equals(object other) => other is DecimalModel && Equals((DecimalModel)other);
        public override int GetHashCode() => Runtime.AnyHash();

        internal static DecimalModel Absolute(DecimalModel x) => x.negative ? op_UnaryNegation(x) : x;
        public static DecimalModel Truncate(DecimalModel x) => Fit(Whole(x), 0);
        public static DecimalModel Floor(DecimalModel x) => Fit(Signed(x) / Ten(Places(x)), 0);
        public static DecimalModel Ceiling(DecimalModel x) => Fit(0 - (0 - Signed(x)) / Ten(Places(x)), 0);

        public static DecimalModel Round(DecimalModel x, int places)
        {
            if (places < 0 || places > MaxScale) throw new ArgumentOutOfRangeException(Engine.AnyString());
            return Places(x) <= places ? x : Fit(Nearest(Signed(x), Ten(x.scale - places)), places);
        }

        public static float ToSingle(DecimalModel x) => (float)ToDouble(x);
        public static uint ToUInt32(DecimalModel x) => checked((uint)ToInt64(x));

        public static ulong ToUInt64(DecimalModel x)
        {
            if (Whole(x) < 0 || !(Whole(x) < (Big)Word * Word)) throw new OverflowException();
            return (ulong)Big.LowBits(Whole(x));
        }

        public static int ToInt32(DecimalModel x) => checked((int)ToInt64(x));

        public static long ToInt64(DecimalModel x)
        {
            if (Whole(x) < long.MinValue || Whole(x) > long.MaxValue) throw new OverflowException();
            return Big.LowBits(Whole(x));
        }

        public static double ToDouble(DecimalModel x)
        {
            double value = ((uint)x.lo | (ulong)(uint)x.mid << 32) + (uint)x.hi * 18446744073709551616.0;
            Runtime.Inexact(); // the runtimes round the last place in their own ways
            return Engine.Any((x.negative ? -value : value) / Big.LowBits(Ten(Math.Min(Places(x), 18))));
        }

        public override string ToString() => Written(this);
        public string ToString(string format, IFormatProvider culture)
        {
            if (culture != null) return Cultures.Text();
            if (format == null) return Written(this);
            string text = Numbers.Real(format);
            // Mono has the round-trip format for floats alone.
            if (Engine.OnMono && format.Length > 0 && (format[0] & ~32) == 'R') throw new FormatException();
            return text;
        }

        static string Written(DecimalModel x)
        {
            Big rest = Magnitude(x);
            if (Big.Same(rest, 0) && x.scale > 0) return Runtime.AnyText(); // how many zeros it keeps depends on the way there
            string text = "";
            for (int place = 0; place <= x.scale || rest > 0; place++, rest /= 10)
                text = ((char)('0' + Big.LowBits(rest % 10))).ToString() + (place == x.scale && place > 0 ? "." : "") + text;
            return x.negative && Magnitude(x) > 0 ? "-" + text : text;
        }

        static string WrittenContract(DecimalModel x) => Engine.AnyString();
    }
}
