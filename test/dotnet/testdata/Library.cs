// Prints what the class library gives, for comparing the models, and the library's own code on the engine, with the runtime.
using System;
using System.Collections.Generic;
using System.Text;
#if MODERN
using System.Linq;
#endif

enum Colour : byte { Red = 1, Green = 2, Blue = 4 }
struct Point { public int X; public string Name; }
interface IShape<out T> { T Make(); }
class Maker : IShape<string> { public string Make() => "made"; }
class Late { static Late() { Console.WriteLine("initialising"); } public static int Value = 3; public static void Touch() { } }
class Broken { public static int Value = Library.Zero() / Library.Zero(); static Broken() { } }

static class Library
{
    public static int Zero() => 0;

    static void Show(Func<object> f)
    {
        string text;
        try { text = "" + f(); }
        catch (ArgumentNullException) { text = "null argument"; }
        catch (ArgumentOutOfRangeException) { text = "out of range"; }
        catch (ArgumentException) { text = "bad argument"; }
        catch (IndexOutOfRangeException) { text = "bad index"; }
        catch (FormatException) { text = "bad format"; }
        catch (OverflowException) { text = "overflow"; }
        catch (DivideByZeroException) { text = "zero divisor"; }
        catch (KeyNotFoundException) { text = "no key"; }
        catch (InvalidOperationException) { text = "invalid"; }
        catch (InvalidCastException) { text = "bad cast"; }
        catch (ArrayTypeMismatchException) { text = "wrong array"; }
        catch (TypeInitializationException) { text = "not initialised"; }
        Console.WriteLine(text);
    }

    static string All<T>(IEnumerable<T> items) => string.Join(",", items);

    static void Strings()
    {
        string[] texts = { "", "a", " ab,c,,d\t", "abab", "-12", " +2147483647 ", "2147483648", "-2147483648", "1x", "99999999999999999999" };
        foreach (string s in texts)
        {
            for (int i = -1; i < 4; i += 2)
            {
                Show(() => s.Substring(i) + s.Substring(1, i));
                Show(() => s.Remove(i, 1) + s.Insert(i, "é"));
                Show(() => s.IndexOf('b', i) + s.PadLeft(i, '.') + s.PadRight(i));
                Show(() => s[i]);
            }
            Show(() => s.Trim() + "|" + s.ToUpperInvariant() + s.LastIndexOf('a') + s.Contains("ab") + s.StartsWith("a") + s.EndsWith("b", StringComparison.Ordinal));
            Show(() => string.Join("/", s.Split(',')) + s.Replace("ab", "x") + s.Replace('a', 'z') + Math.Sign(string.CompareOrdinal(s, "ab")));
            Show(() => int.Parse(s));
            Show(() => { long n; return long.TryParse(s, out n) + " " + n; });
            Show(() => new string(s.ToCharArray()) == s && string.IsNullOrWhiteSpace(s));
        }
        foreach (string format in new[] { "{0}{{{1}}}", "{1:X4} {1:D3}", "{2}", "{", "}", "{0" }) Show(() => string.Format(format, "a", -42));
        Show(() => $"{long.MinValue} {ulong.MaxValue} {'c'} {true} {(byte)7}");
        var builder = new StringBuilder("x").Append(12).Append('-', 2).Insert(0, "ab").Remove(1, 1).Append(true);
        builder[0] = 'Z';
        builder.Length -= 1;
        Show(() => builder + " " + builder.Length);
    }

    static void Collections()
    {
        var list = new List<int> { 5, 3, 9, 3, 1 };
        list.Insert(2, 7);
        list.Remove(3);
        list.AddRange(new[] { 4, 4 });
        Show(() => All(list) + list.IndexOf(9) + list.Contains(2) + list.Find(x => x > 5) + list.RemoveAll(x => x == 4));
        list.Sort();
        list.Reverse();
        Show(() => All(list.ToArray()) + All(list.GetRange(1, 2)));
        Show(() => list[list.Count]);
        Show(() => { foreach (int x in list) list.Add(x); return 0; });

        var map = new Dictionary<string, int> { { "a", 1 }, { "b", 2 }, { "c", 3 } };
        map.Remove("a");
        map.Remove("c");
        map["d"] = 4;
        map["e"] = 5;
        map["b"]++;
        Show(() => All(map.Keys) + All(map.Values) + map.Count + map.ContainsKey("a"));
        Show(() => map["z"]);
        Show(() => map[null]);
        Show(() => { map.Add("b", 0); return 0; });
        Show(() => { foreach (var pair in map) map[pair.Key] = 0; return 0; });
        Show(() => { foreach (var pair in map) map.Remove(pair.Key); return map.Count; });

        int[] numbers = { 1, 2, 3, 4, 5 };
        Array.Copy(numbers, 0, numbers, 1, 3);
        Array.Clear(numbers, 0, 1);
        Array.Resize(ref numbers, 6);
        Show(() => All((int[])numbers.Clone()) + Array.IndexOf(numbers, 3) + ((IList<int>)numbers)[2]);
        Show(() => { Array.Copy(numbers, new int[2], 3); return 0; });
        Show(() => { object[] all = new string[1]; all[0] = 1; return 0; });
        var grid = new[,] { { 1, 2, 3 }, { 4, 5, 6 } };
        Show(() => grid[1, 0] + " " + grid.Rank + grid.GetLength(1) + grid.GetUpperBound(0) + grid.Length);
        var stack = new Stack<int>(numbers);
        Show(() => stack.Pop() + stack.Peek() + stack.Count);
    }

    static IEnumerable<int> Evens(int n)
    {
        try { for (int i = 0; i < n; i += 2) yield return i; }
        finally { Console.WriteLine("disposed"); }
    }

    static unsafe void Language()
    {
        foreach (int even in Evens(9)) if (even > 3) break;
        Late.Touch();
        Show(() => Broken.Value);
        Show(() => Broken.Value);
        Show(() => ((IShape<object>)new Maker()).Make());
        Show(() => (int)(Colour)(object)(byte)2 + " " + (Colour.Red | Colour.Blue).HasFlag(Colour.Blue) + Colour.Red.Equals(Colour.Green));
        Show(() => (long)(object)1);
        Show(() => new Point { X = 1, Name = "n" }.Equals(new Point { X = 1, Name = new string('n', 1) }));
        Show(() => { int? none = null; return (object)none == null && (int?)(object)4 == 4 ? none.Value : 0; });
        Show(() => (object)new int[0] is uint[] && new Maker().GetType() == typeof(Maker));
        Action a = () => Console.Write("a"), b = () => Console.Write("b");
        (a + b + a + b - (b + a))();
        Show(() => { lock (a) return (a + b).Equals(a + b); });
        Show(() => { long x = 0x0102030405060708; byte* p = (byte*)&x; p[1] = 9; *(short*)(p + 3) = -2; return x + *(int*)(p + 2); });
        Show(() => { fixed (char* p = "text") return p[1] + p[4]; });
        foreach (double x in new[] { 2.5, -3.5, 0.1, 1e18, -0.0 })
            Show(() => (long)Math.Round(x) + " " + (long)Math.Floor(x) + " " + BitConverter.DoubleToInt64Bits(x % 0.75) + " " + (long)Math.Sqrt(Math.Abs(x)));
        Show(() => Math.Abs(int.MinValue + Zero()));
    }

    static void Decimals()
    {
        decimal nothing = 0.00m, tiny = 0.00000000000000000000000001m, two = 2;
        Show(() => (nothing * 10000000000m + 5) + " " + (tiny * tiny + 5) + " " + 2.0000000000000000000000000001m / two);
        decimal[] values = { 0, 3, -1.25m, 0.0000000000000000000000000007m, 12345678901234.567890m, decimal.MaxValue };
        foreach (decimal x in values)
        {
            Show(() => Math.Round(x, 1) * 10 == Math.Floor(x * 10) ? (long)x : (long)Math.Ceiling(-x));
            foreach (decimal y in values)
                foreach (var operation in new Func<decimal>[] { () => x + y, () => x - y, () => x * y, () => x / y, () => x % y })
                    Show(() => operation() == 0 ? "zero" : operation() + " " + (x < y));
        }
    }

#if MODERN
    record struct Size(int Width, int Height);

    static void Modern()
    {
        int[] numbers = [4, 8, 15, 16, 23, 42];
        Show(() => numbers.Where(n => n % 2 == 0).Select(n => n / 2).Sum() + " " + numbers.Max() + numbers.Count(n => n > 9) + numbers.Any(n => n < 0));
        Show(() => All(numbers.Skip(1).Take(3).Concat(Enumerable.Range(1, 2)).Reverse().ToList()) + numbers.Aggregate((x, y) => x ^ y) + numbers.Last());
        Show(() => All(numbers.Select(n => n + 1).ToArray()) + numbers.Contains(8) + numbers.ToDictionary(n => n, n => -n)[15]);
        Show(() => All(numbers.OrderByDescending(n => n % 5)) + All(numbers.Select(n => n % 4).Distinct()));
        Show(() =>
        {
            var words = new List<string> { "ccc", "a", "bb", "d" };
            words.Sort((x, y) => x.Length - y.Length);
            double[] reals = [2, double.NaN, -1];
            Array.Sort(reals);
            return All(words) + (int)reals[1] + Array.BinarySearch(numbers, 20);
        });
        Show(() => numbers.First(n => n > 99));
        Show(() => All(numbers[1..^2]) + "hello"[^1] + "hello"[1..3] + 'c' + new Size(1, 2).Equals(new Size(1, 2)) + ((1, "a") == (1, "a")));
        Show(() =>
        {
            Span<int> span = stackalloc int[] { 1, 2, 3, 4 };
            span[..2].CopyTo(span[1..]);
            span[3..].Fill(9);
            ReadOnlySpan<char> word = "one two".AsSpan(4);
            return All(span.ToArray()) + span.IndexOf(2) + word.ToString() + word.SequenceEqual("two") + string.Concat("a", "b", "c", "d", "e");
        });
        Show(() => System.Buffers.Binary.BinaryPrimitives.ReadInt32BigEndian([1, 2, 3, 4]) + BitConverter.ToInt16([1, 2, 3], 1) + System.Numerics.BitOperations.PopCount(77u));
        Show(() => new HashSet<int>(numbers) { 4, 5 }.Count + $"{12,5}|{255:x}|{"s",-3}|");
    }
#endif

    static void Main()
    {
        Strings();
        Collections();
        Language();
        Decimals();
#if MODERN
        Modern();
#endif
    }
}
